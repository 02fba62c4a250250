"""JSON: each document's text with its metadata and all that was found in it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from talegraph.exports.fields import (
    place_fields,
    plot_fields,
    relation_fields,
    rounded,
    scene_fields,
    tie_fields,
)
from talegraph.exports.files import open_text
from talegraph.exports.selection import Selection
from talegraph.records.analysis import Analysis


def write_json(selection: Selection, path: Path) -> None:
    with open_text(path) as file:
        file.write('{"documents": [')
        for index, analysis in enumerate(selection.analyses):
            file.write(",\n" if index else "\n")
            file.write(json.dumps(_document(analysis, selection), check_circular=False))
        file.write("\n]}\n")


def _document(analysis: Analysis, selection: Selection) -> dict[str, Any]:
    document = analysis.document
    mentions = selection.mentions(analysis)
    return {
        "id": document.id,
        "title": document.title,
        "class": document.class_name,
        "text": document.text,
        "versions": asdict(analysis.versions),
        "metadata": selection.metadata[document.id],
        "chapters": [{"title": c.title, "start": c.start, "end": c.end} for c in document.chapters],
        "characters": [
            {
                "id": character.id,
                "name": character.name,
                "aliases": character.aliases,
                "pronouns": character.pronouns,
                "narrator": character.narrator,
                "mentions": [span for span, _ in mentions[character.id]],
                "mention_confidences": [rounded(each.confidence) for _, each in mentions[character.id]],
                "mention_reasons": [each.reason for _, each in mentions[character.id]],
                "pronoun_confidence": rounded(character.pronoun_confidence),
                "pronoun_reason": character.pronoun_reason,
            }
            for character in selection.characters(analysis)
        ],
        "quotes": [
            {
                "start": start,
                "end": end,
                "speaker": quote.speaker if quote.speaker in mentions else None,
                "addressees": [name for name in quote.addressees if name in mentions],
                "confidence": rounded(quote.confidence),
                "reason": quote.reason,
            }
            for (start, end), quote in selection.quotes(analysis)
        ],
        "relations": [relation_fields(relation) for relation in selection.relations(analysis)],
        "ties": [tie_fields(tie) for tie in selection.ties(analysis)],
        "plot": [plot_fields(event) | {"tellings": event.tellings} for event in selection.plot(analysis)],
        "scenes": [scene_fields(scene, analysis.places) for scene in selection.scenes(analysis).values()],
        "places": [place_fields(place) for place in selection.places(analysis)],
    }
