"""Whom a picture shows, and which of their lines have room.

A page from disk has to choose as its reader filters, so explorer/web/graph/scene.js takes the same steps with
the same `LIMITS`. A browser test holds the two together.
"""

from collections import defaultdict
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


def _leading(headlines: Sequence[Line]) -> list[Line]:
    """The first of each pair's, with one tie at most. A marriage stands for the courtship that led to it."""
    pairs: dict[Pair, dict[tuple[str, str], Line]] = defaultdict(dict)
    for line in headlines:
        pairs[line.pair].setdefault((line.source, line.words), line)  # each book of a series may tell it
    kept = set()
    for same in (each.values() for each in pairs.values()):
        marriage, tie = ([line for line in same if line.kind == kind][:1] for kind in ("marriage", "tie"))
        others = [line for line in same if line.kind == "event" or line in tie]
        ranked = marriage + [line for line in others if not (marriage and line.courtship)]
        kept.update(ranked[: LIMITS.lines_for_a_pair])
    return [line for line in headlines if line in kept]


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
