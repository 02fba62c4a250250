"""Whom a picture shows, and which of their lines have room.

A page from disk has to choose as its reader filters. It is given the `LIMITS` and each headline's `rivals`,
so explorer/web/graph/scene.js only has to count. A browser test holds the two together.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from talegraph.network.picture.lines import Line
from talegraph.story.interactions import Pair


class Limits(NamedTuple):
    characters: int = 20
    lines_for_each: float = 1.6
    fewest_lines: int = 24
    most_lines: int = 400
    lines_for_a_pair: int = 2  # of ties and main events


LIMITS = Limits()


class Picture(NamedTuple):
    mentions: dict[str, int]  # of those who are shown, the most mentioned first
    lines: list[Line]
    present: int  # characters who could be shown
    possible: int  # lines among those who are


def choose(
    mentions: Mapping[str, int], headlines: Sequence[Line], edges: Sequence[Line], top: int | None = None
) -> Picture:
    """Of those in `mentions`. Two who have a headline get no edge."""
    shown = dict(sorted(mentions.items(), key=lambda each: -each[1])[: top or LIMITS.characters])
    named = {line.pair for line in headlines}
    lines = _leading(headlines) + [line for line in edges if line.pair not in named]
    among = [line for line in lines if line.source in shown and line.target in shown]
    room = min(max(LIMITS.lines_for_each * len(shown), LIMITS.fewest_lines), LIMITS.most_lines)
    return Picture(shown, _foremost(among, room), len(mentions), len(among))


def rivals(headlines: Sequence[Line]) -> list[list[int]]:
    """For each headline, the numbers of those that it gives way to whenever they hold too."""
    pairs = defaultdict(list)
    for number, line in enumerate(headlines):
        pairs[line.pair].append(number)
    return [
        [n for n in pairs[line.pair] if _gives_way(line, headlines[n], is_later=number > n)]
        for number, line in enumerate(headlines)
    ]


def _gives_way(line: Line, other: Line, *, is_later: bool) -> bool:
    """A pair has one tie and one marriage at most. A marriage stands for the courtship that led to it."""
    if line.courtship and line.kind != "marriage" and other.kind == "marriage":
        return True
    is_retold = (line.source, line.words) == (other.source, other.words)  # by each book of a series
    return is_later and (is_retold or line.kind == other.kind != "event")


def _leading(headlines: Sequence[Line]) -> list[Line]:
    """The first of each pair's that have no rival."""
    kept, taken = [], Counter[Pair]()
    for line, others in zip(headlines, rivals(headlines)):
        if not others and taken[line.pair] < LIMITS.lines_for_a_pair:
            kept.append(line)
            taken[line.pair] += 1
    return kept


def _foremost(lines: Sequence[Line], room: float) -> list[Line]:
    """Each character's first line, and then the first of those that do not go without saying."""
    kept: set[Line] = set()
    reached: set[str] = set()
    for line in lines:
        if len(kept) < room and not reached.issuperset(line.pair):
            kept.add(line)
        reached.update(line.pair)
    for line in lines:
        if len(kept) < room and not line.implied:
            kept.add(line)
    return [line for line in lines if line in kept]
