"""Plays whose only markup is a name before each speech."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from talegraph.english.dates import WEEKDAYS
from talegraph.english.people.conversation import MESSAGE_FIELDS
from talegraph.english.publishing import drama
from talegraph.sources.manuscript import DIRECTIONS, Block
from talegraph.sources.structure.chapters.headings import parse_heading

FEWEST_SPEECHES = 4
CAPITALS_WEIGHT, PLAIN_WEIGHT = 2.5, 1.5  # how many blocks of a play one cue accounts for
LONGEST_CAST_LIST = 80  # blocks

_NAME_WORD = rf"(?:{drama.ABBREVIATED_TITLE} ?)?(?!{drama.ABBREVIATED_TITLE})[A-Z\d][\w’'-]*?"
_CUE = re.compile(
    rf"""[_*]{{0,2}}(?P<name>{_NAME_WORD}(?:\ (?:(?:{drama.NAME_LINK})\ )?{_NAME_WORD}){{0,3}})[_*]{{0,2}}
    (?:\.?\ ?(?:\[[^\]]{{1,200}}\]|\([^)]{{1,200}}\))[.:]?|(?P<stop>[.:])|(?=\n)|$)[_*]{{0,2}}(?:\s+|$)""",
    re.VERBOSE,
)
_DIRECTION = re.compile(rf"[\[(]|_[^_]+_\W*$|{drama.ENTRANCE}")
_SPOKEN = re.compile(r"\[[^\[\]]*\]\.?|\(_[^()]*\)\.?|(?P<words>[^\s\[](?:(?:[^\[(]|\((?!_))*[^\s\[(])?)")
_CAST_HEADING = re.compile(rf"\W*{drama.CAST_HEADING}\W*(?:\n|$)", re.IGNORECASE)


def _cue(text: str) -> re.Match[str] | None:
    cue = _CUE.match(text)
    if not cue or len(cue["name"]) < 2 or cue["name"].isdigit() or parse_heading(cue["name"]):
        return None
    if cue["name"].lower() in MESSAGE_FIELDS:
        return None
    return cue if cue["stop"] or cue["name"].isupper() or cue[0].rstrip()[-1] in ".:" else None


def is_play(blocks: Sequence[Block]) -> bool:
    """Whether most blocks start with one of a few names. Names in capitals are the stronger evidence."""
    cues = [(cue["name"], cue.end() == len(block.text)) for block in blocks if (cue := _cue(block.text))]
    turns = Counter(name for name, _ in cues if not name.lower().endswith(WEEKDAYS))  # a diary is no play
    weights = [_weight(name, alone) for name, alone in cues if turns[name] > 1]
    if len(turns) < 2 or len(weights) < FEWEST_SPEECHES:
        return False
    return sum(weights) >= sum(not _is_direction(block.text) for block in blocks)


def _weight(name: str, alone: bool) -> float:
    """A name that is a block of its own accounts for the speech below it too."""
    weight = CAPITALS_WEIGHT if name.isupper() else PLAIN_WEIGHT
    return 2 * weight if alone else weight


def speaker_name(name: str) -> str:
    """The name in ordinary letters. Words that are said together go to the first who says them.

    >>> speaker_name("THE MILLER'S WIFE"), speaker_name("DUKE OF ELY and TOM")
    ("The Miller's Wife", 'Duke of Ely')
    """
    name = re.split(drama.JOINT_SPEAKERS, name)[0].strip()
    if not name.isupper():
        return name
    return re.sub(
        rf"(?<=\w['’])S\b|(?<= )(?:{drama.SMALL_IN_NAME})\b", lambda small: small[0].lower(), name.title()
    )


def read_play(blocks: Sequence[Block]) -> list[Block]:
    """The blocks with each speech given to its speaker."""
    turns = Counter(cue["name"] for block in blocks if (cue := _cue(block.text)))
    listed = _cast_blocks(blocks, turns)
    in_capitals = 2 * sum(count for name, count in turns.items() if name.isupper()) > turns.total()
    result: list[Block] = []
    speaker = ""
    for index, block in enumerate(blocks):
        if index in listed:
            result.append(block._replace(aside="list of characters"))
            continue
        cue = _cue(block.text)
        if cue and _is_speaker(cue, turns, in_capitals):
            speaker = speaker_name(cue["name"])
            result += _speeches(block, cue.end(), speaker)
        elif block.level or parse_heading(block.text.partition("\n")[0]):
            speaker = ""
            result.append(block)
        elif speaker and not _is_direction(block.text):
            result += _speeches(block, 0, speaker)
        else:
            result.append(block)
    return result


def _is_speaker(cue: re.Match[str], turns: Counter[str], in_capitals: bool) -> bool:
    name = cue["name"]
    if (in_capitals and not name.replace(" and ", " ").isupper()) or _DIRECTION.match(name):
        return False
    return name not in drama.NOT_SPEAKERS and (turns[name] > 1 or cue.end() < len(cue.string))


def _is_direction(text: str) -> bool:
    if text.startswith(("[", "(")):
        return text.rstrip("._").endswith(("]", ")")) or not re.search(r"[\])]", text)
    return bool(_DIRECTION.match(text))


def _speeches(block: Block, start: int, speaker: str) -> Iterator[Block]:
    """What is spoken, and the bracketed directions between."""
    for match in _SPOKEN.finditer(block.text, start):
        if match["words"]:
            yield Block(match["words"], block.start + match.start(), speaker=speaker)
        else:
            yield Block(match[0], block.start + match.start(), aside=DIRECTIONS)


def _cast_blocks(blocks: Sequence[Block], turns: Counter[str]) -> range:
    """From the heading of the list of characters to the first heading, direction or dialogue."""
    first = next((index for index, block in enumerate(blocks) if _CAST_HEADING.match(block.text)), None)
    if first is None:
        return range(0)
    for index, block in enumerate(blocks[first + 1 : first + LONGEST_CAST_LIST], first + 1):
        cue = _cue(block.text)
        speaks = cue and turns[cue["name"]] > 1 and cue.end() < len(block.text) and "\n" not in block.text
        if speaks or parse_heading(block.text) or _is_direction(block.text):
            return range(first, index)
    return range(0)
