"""The whole text as a script, with each passage under the name of its speaker."""

from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

from talegraph.exports.escaping import one_line
from talegraph.exports.fields import generator
from talegraph.exports.files import open_text
from talegraph.exports.selection import Selection
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE
from talegraph.records.chapters import chapter_at
from talegraph.records.signatures import SCRIPT_OPENING

NARRATION, UNKNOWN = "[Narration]", "[Unknown]"


def write_script(selection: Selection, path: Path) -> None:
    with open_text(path) as file:
        file.write(f"{SCRIPT_OPENING}{generator(selection.analyses)}\n")
        for analysis in selection.analyses:
            file.writelines(f"\n{part}\n" for part in _parts(analysis, selection))


def _parts(analysis: Analysis, selection: Selection) -> Iterator[str]:
    document = analysis.document
    names = {character.id: one_line(character.name) for character in analysis.cast.characters}
    quotes = [
        (*span, names[quote.speaker] if quote.speaker in names and quote.confidence >= SURE else UNKNOWN)
        for span, quote in selection.quotes(analysis)
    ]
    first, last = selection.span(document)
    chapter = None
    yield f"# {one_line(document.title)}"
    for start, end in document.paragraphs:
        if not first <= start < last:
            continue
        if (number := chapter_at(document, start)) and number != chapter:
            chapter = number
            yield f"## {one_line(document.chapters[number - 1].title)}"
        inside = quotes[bisect_left(quotes, (start,)) : bisect_left(quotes, (end,))]
        yield "\n".join(_lines(document.text, start, end, inside))


def _lines(text: str, start: int, end: int, quotes: list[tuple[int, int, str]]) -> list[str]:
    lines: list[str] = []
    loose = ""  # marks that stand outside the quotations, such as those of italics
    for quote_start, quote_end, speaker in [*quotes, (end, end, "")]:
        for name, words in ((NARRATION, text[start:quote_start]), (speaker, text[quote_start:quote_end])):
            if any(map(str.isalnum, words)) or (words and name != NARRATION):
                lines.append(f"{name}: {loose}{one_line(words)}")
                loose = ""
            elif lines:
                lines[-1] += one_line(words)
            else:
                loose += one_line(words)
        start = quote_end
    return lines or [f"{NARRATION}: {loose}"]
