"""JSON: each document's text with its chapters, characters, quotations and relations."""

import json
from pathlib import Path
from typing import Any

from talegraph.exports.files import open_text
from talegraph.exports.selection import Selection
from talegraph.records.analysis import Analysis
from talegraph.records.events import Relation


def write_json(selection: Selection, path: Path) -> None:
    with open_text(path) as file:
        file.write('{"documents": [')
        for index, analysis in enumerate(selection.analyses):
            file.write(",\n" if index else "\n")
            file.write(json.dumps(_document(analysis, selection)))
        file.write("\n]}\n")


def _document(analysis: Analysis, selection: Selection) -> dict[str, Any]:
    document = analysis.document
    mentions = selection.mentions(analysis)
    return {
        "id": document.id,
        "title": document.title,
        "class": document.class_name,
        "text": document.text,
        "chapters": [{"title": c.title, "start": c.start, "end": c.end} for c in document.chapters],
        "characters": [
            {
                "id": character.id,
                "name": character.name,
                "aliases": character.aliases,
                "pronouns": character.pronouns,
                "narrator": character.narrator,
                "mentions": mentions[character.id],
            }
            for character in selection.characters(analysis)
        ],
        "quotes": [
            {
                "start": start,
                "end": end,
                "speaker": speaker if speaker in mentions else None,
                "addressees": [name for name in addressees if name in mentions],
            }
            for (start, end), speaker, addressees in selection.quotes(analysis)
        ],
        "relations": [relation_fields(relation) for relation in selection.relations(analysis)],
    }


def relation_fields(relation: Relation) -> dict[str, Any]:
    return {
        "source": relation.source,
        "target": relation.target,
        "verb": relation.verb,
        "phrase": relation.phrase,
        "label": relation.label,
        "supersense": relation.supersense,
        "synset": relation.synset,
        "asserted": relation.asserted,
        "status": relation.status,
        "speaker": relation.speaker,
        "chapter": None if relation.chapter is None else relation.chapter + 1,
        "start": relation.start,
        "end": relation.end,
    }
