"""Screenplays in Fountain, or typed in the usual layout: scene headings, action, and cues above speeches."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from talegraph.english.publishing import drama
from talegraph.sources.manuscript import DIRECTIONS, NOTES, Block
from talegraph.sources.structure.lines import PARAGRAPH_ENDS, Line, find_lines
from talegraph.sources.structure.plays import speaker_name

LINES_TO_A_CUE = 12  # in a text with more, a scene is only being quoted
DEDENT = 3  # spaces by which action lies to the left of a speech, at least

_SCENE_NUMBER = r"[A-Z]?\d{1,4}[A-Z]?\.?"
_SCENE = re.compile(
    rf"(?:{_SCENE_NUMBER}\s+)?[*_]*(?P<title>(?:{drama.SETTING}[. :]|(?i:{drama.SETTING}\.) |(?<=^\.)\w).*?)"
    rf"[*_]*(?:\s+#[\w.-]+#|\s\s+{_SCENE_NUMBER})?"
)
_ANY_SCENE = re.compile(rf"\n[ \t]*+(?:{_SCENE_NUMBER}[ \t]+)?[*_]*{drama.SETTING}[. :]")
_TRANSITION = re.compile(
    rf"(?:{_SCENE_NUMBER}\s+)?(?:{drama.TRANSITION})(?:\s+{_SCENE_NUMBER})?|>[^<]*|\d+\.?"
)
_CUE = re.compile(r"(?P<forced>@)?(?P<name>\w[\w .'’#&/-]{0,40}?) *(?:\([^()]*\) *)*[:^]?")
_SHOT = re.compile(drama.SHOT)
_NOTE = re.compile(
    r"/\*(?:(?!/\*).)*?\*/|\[\[[^\[\]]*\]\]|^[ \t]*(?:#+ |=(?!=))[^\n]*", re.DOTALL | re.MULTILINE
)
_GAP = "\0"  # stands in for each character of what is not to be read
_ACTION = re.compile(r"[^\s\0!><](?:[^\0]*[^\s\0<])?")
_SPOKEN = re.compile(r"(?P<direction>\([^()\0]*\))|[^\s\0(~](?:[^\0(]*[^\s\0(])?")


def is_screenplay(text: str) -> bool:
    if not _ANY_SCENE.search("\n" + text):
        return False
    lines = find_lines(text, 0, len(text))
    return LINES_TO_A_CUE * len(_cues(lines)) >= len(lines)


def read_screenplay(text: str, asides: Sequence[Block] = ()) -> list[Block]:
    """The blocks of a text, other than its `asides`."""
    text = _hiding(text, asides)
    notes = [
        Block(note[0], note.start(), aside=NOTES) for note in _NOTE.finditer(text) if _GAP not in note[0]
    ]
    text = _hiding(text, notes)
    lines = find_lines(text, 0, len(text))
    cues = _cues(lines)
    is_spaced = sum(lines[index].gap > 1 for index in cues) >= len(cues) / 2
    blocks, speaker = notes, ""
    paragraph: list[Line] = []
    for index, line in enumerate(lines):
        scene = _scene(line)
        is_text = not (scene or index in cues or _TRANSITION.fullmatch(line.text))
        if paragraph and not (is_text and _continues(paragraph, line, speaker, is_spaced)):
            blocks += _blocks(text, paragraph, speaker)
            paragraph, speaker = [], ""
        if is_text:
            paragraph.append(line)
        else:
            speaker = cues.get(index, "")
        if scene:
            blocks.append(
                Block(scene["title"], line.start + scene.start("title"), level=1, opens_chapter=True)
            )
    if paragraph:
        blocks += _blocks(text, paragraph, speaker)
    return blocks


def cue_name(cue: str) -> str:
    """
    >>> cue_name("NORA'S MOTHER (V.O.) (CONT'D) ^"), cue_name("@McCOY")
    ("Nora's Mother", 'McCoy')
    """
    name = cue.partition("(")[0].strip("@^: ")
    return "Mc" + speaker_name(name[2:]) if name.startswith("Mc") else speaker_name(name)


def _hiding(text: str, blocks: Sequence[Block]) -> str:
    pieces: list[str] = []
    end = 0
    for block in blocks:
        pieces += (text[end : block.start], _GAP * len(block.text))
        end = block.end
    return "".join(pieces) + text[end:]


def _scene(line: Line) -> re.Match[str] | None:
    return _SCENE.fullmatch(line.text, int(line.text.startswith(".")))


def _cues(lines: Sequence[Line]) -> dict[int, str]:
    """The speakers, by the lines that name them."""
    found = {}
    for index, (line, below) in enumerate(pairwise(lines)):
        cue = _CUE.fullmatch(line.text)
        if not cue or _scene(line) or _scene(below) or _TRANSITION.fullmatch(line.text):
            continue
        name = cue["name"]
        is_name = name.removeprefix("Mc").isupper() and not _SHOT.match(name)
        is_sentence = name.endswith(".") and len(name.split()[-1].strip(".").split(".")[-1]) > 2
        is_after_cue = index - 1 in found and line.gap == 1
        if cue["forced"] or (is_name and not is_sentence and not is_after_cue):
            found[index] = cue_name(line.text)
    # A word processor puts a blank line below each cue. Elsewhere, capitals above a blank line are action.
    attached = {index: name for index, name in found.items() if lines[index + 1].gap == 1}
    found = attached if 2 * len(attached) >= len(found) else found
    turns = Counter(found.values())
    opening = next((index for index, line in enumerate(lines) if _scene(line)), 0)  # after the title page
    return {index: name for index, name in found.items() if index >= opening or turns[name] > 1}


def _continues(paragraph: Sequence[Line], line: Line, speaker: str, is_spaced: bool) -> bool:
    above = paragraph[-1]
    if speaker and (
        line.text.startswith("(") or (above.text.endswith(")") and not _is_outdented(paragraph, line))
    ):
        return True
    if line.gap > 1 or (speaker and _is_outdented(paragraph, line)):
        return False
    is_indented_speech = speaker and line.indent >= DEDENT
    return bool(is_spaced or is_indented_speech or not above.text.endswith(PARAGRAPH_ENDS))


def _is_outdented(speech: Sequence[Line], line: Line) -> bool:
    """Whether a line lies too far to the left to be part of the speech above it."""
    first = next((spoken for spoken in speech if spoken.text[0] != "(" and spoken.text[-1] != ")"), None)
    return first is not None and line.indent <= first.indent - DEDENT


def _blocks(text: str, lines: Sequence[Line], speaker: str) -> Iterator[Block]:
    start, end = lines[0].start, lines[-1].start + len(lines[-1].text)
    for part in (_SPOKEN if speaker else _ACTION).finditer(text, start, end):
        if part.lastgroup == "direction":
            yield Block(part[0], part.start(), aside=DIRECTIONS)
        else:
            yield Block(part[0], part.start(), speaker=speaker)
