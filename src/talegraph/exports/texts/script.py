"""The whole text as a script, with each passage under the name of its speaker."""

from collections.abc import Iterator
from pathlib import Path

from talegraph.exports.escaping import one_line
from talegraph.exports.files import open_text
from talegraph.exports.selection import Selection
from talegraph.exports.texts.passages import paragraphs
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE, Quote
from talegraph.records.signatures import SCRIPT_OPENING

NARRATION, UNKNOWN = "[Narration]", "[Unknown]"


def write_script(selection: Selection, path: Path) -> None:
    with open_text(path) as file:
        file.write(f"{SCRIPT_OPENING}{selection.generator}\n")
        for analysis in selection.analyses:
            file.writelines(f"\n{part}\n" for part in _parts(analysis, selection))


def _parts(analysis: Analysis, selection: Selection) -> Iterator[str]:
    document = analysis.document
    names = {character.id: one_line(character.name) for character in analysis.cast.characters}

    def voice(quote: Quote | None) -> str:
        if quote is None:
            return NARRATION
        return names[quote.speaker] if quote.speaker in names and quote.confidence >= SURE else UNKNOWN

    yield f"# {one_line(document.title)}"
    for _, chapter, opens_chapter, passages in paragraphs(analysis, selection):
        if chapter and opens_chapter:
            yield f"## {one_line(document.chapters[chapter - 1].title)}"
        yield "\n".join(
            f"{voice(quote)}: {one_line(document.text[start:end])}" for start, end, quote in passages
        )
