"""Notes among the paragraphs of a story: an editor's, a transcriber's, or the author's to their readers."""

import re
from collections.abc import Sequence

from talegraph.english.publishing import matter
from talegraph.sources.manuscript import AUTHORS_NOTES, CAPTIONS, MARKER, NOTES, Block
from talegraph.sources.structure.chapters.headings import has_speech, is_title, parse_heading
from talegraph.sources.structure.matter.sections import note_end

LONGEST_NOTE = 8  # blocks
LONGEST_PLEA, LONGEST_AUTHORS_NOTE = 400, 2_000  # characters
NOTE_MARK = r"\[(?:\d{1,3}|[a-z]{1,2})\]"

_LETTER = re.compile(r"[^\W_]")
_MARK_IN_TEXT = re.compile(rf"(?<=\S) ?({NOTE_MARK})")
_FOOTNOTE = re.compile(rf"({NOTE_MARK})\s*\S")


def find_notes(blocks: Sequence[Block]) -> dict[int, str]:
    found: dict[int, str] = {}
    marks: set[str] = set()
    for index, block in enumerate(blocks):
        if index in found or block.opens_chapter or block.speaker:
            continue
        if (footnote := _FOOTNOTE.match(block.text)) and footnote[1] in marks:
            marks.remove(footnote[1])
            found[index] = NOTES
        else:
            reason, stop = _note_at(blocks, index)
            found |= dict.fromkeys(range(index, stop), reason)
        if "[" in block.text:
            marks.update(_MARK_IN_TEXT.findall(block.text))
    return found


def _note_at(blocks: Sequence[Block], index: int) -> tuple[str, int]:
    """What kind of note starts at a block, and the block after it. That is `index` if there is none."""
    text = blocks[index].text
    if not _LETTER.search(text):
        return MARKER, index + 1
    if matter.TRANSCRIBER.match(text):
        if is_title(text) and index + 1 < len(blocks) and not parse_heading(blocks[index + 1].text):
            return NOTES, index + 2
        return NOTES, max(index + 1, _bracket_end(blocks, index) if text.startswith("[") else 0)
    if matter.PICTURE.match(text):
        return CAPTIONS, _bracket_end(blocks, index)
    if matter.BRACKETED_NOTE.match(text):
        return NOTES, _bracket_end(blocks, index)
    return AUTHORS_NOTES, index if has_speech(text) else _authors_note_end(blocks, index)


def _authors_note_end(blocks: Sequence[Block], index: int) -> int:
    text = blocks[index].text
    if label := matter.NOTE_LABEL.match(text):
        if _LETTER.search(text, label.end()):
            return note_end(blocks, index + 1) if len(text) < LONGEST_AUTHORS_NOTE else index
        if index + 1 == len(blocks) or parse_heading(blocks[index + 1].text):
            return index
        # Elsewhere than under a chapter's heading, "Author's Note" may head a whole section.
        is_section = matter.SURE_HEADINGS[AUTHORS_NOTES].match(text)
        if not is_section or (index and parse_heading(blocks[index - 1].text)):
            return note_end(blocks, index + 2)
    elif len(text) < LONGEST_PLEA and matter.PLEA.match(text):
        below = blocks[index + 1 : index + 2]
        is_at_edge = not below or below[0].level or parse_heading(below[0].text)
        if is_at_edge or matter.TO_READERS.search(text):
            return note_end(blocks, index + 1)
    return index


def _bracket_end(blocks: Sequence[Block], first: int) -> int:
    """The block after a bracketed note, or `first` if story follows the note within its block."""
    depth = 0
    for index, block in enumerate(blocks[first : first + LONGEST_NOTE], first):
        depth += block.text.count("[") - block.text.count("]")
        if depth <= 0:
            if index > first and (label := parse_heading(block.text)) and label.kind:
                return index  # the picture holds the chapter's heading
            return index + 1 if block.text.rstrip("_.").endswith("]") else first
    return first
