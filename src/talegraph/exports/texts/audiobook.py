"""JSON Lines for audiobook tools: each heading, quotation and stretch of narration, with its voice."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from talegraph.exports.escaping import one_line
from talegraph.exports.fields import generator, rounded
from talegraph.exports.files import open_text
from talegraph.exports.selection import Selection
from talegraph.exports.texts.passages import paragraphs
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Quote


def write_audiobook(selection: Selection, path: Path) -> None:
    with open_text(path) as file:
        for analysis in selection.analyses:
            made_by = {"generator": generator([analysis])}
            file.writelines(json.dumps(line | made_by) + "\n" for line in _lines(analysis, selection))


def _lines(analysis: Analysis, selection: Selection) -> Iterator[dict[str, Any]]:
    document, cast = analysis.document, {character.id: character for character in analysis.cast.characters}
    prefix = selection.prefix(document.id)
    scene_starts = [scene.start for scene in analysis.scenes]

    def narrator_at(position: int) -> str | None:
        number = bisect_right(scene_starts, position) - 1
        return analysis.scenes[number].narrator if number >= 0 else None

    def voice(speaker: str | None, quote: Quote | None = None) -> dict[str, Any]:
        character = cast.get(speaker or "")
        return {
            "speaker": character and prefix + character.id,
            "speaker_name": character and character.name,
            "pronouns": (character and character.pronouns) or None,
            "confidence": rounded(quote.confidence) if quote and character else None,
            "addressees": [prefix + id_ for id_ in quote.addressees] if quote else [],
        }

    for number, chapter, opens_chapter, passages in paragraphs(analysis, selection):
        place = {"document": document.id, "chapter": chapter, "paragraph": number}
        if chapter and opens_chapter and (title := one_line(document.chapters[chapter - 1].title)):
            yield place | {"kind": "heading"} | voice(None) | {"start": None, "end": None, "text": title}
        for start, end, quote in passages:
            words = {"start": start, "end": end, "text": one_line(document.text[start:end])}
            if quote:
                yield place | {"kind": "speech"} | voice(quote.speaker, quote) | words
            else:
                yield place | {"kind": "narration"} | voice(narrator_at(start)) | words
