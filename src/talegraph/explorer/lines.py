"""What can name a line of the graph: each tie and main event, for the stretch of the text that it holds in.

They are listed in the order in which they get room. The page only leaves out those of other chapters.
"""

from collections.abc import Iterator, Sequence

from talegraph.english.people.roles import converse
from talegraph.explorer.columns import Table
from talegraph.explorer.story import lifetime
from talegraph.network.family_tree import FamilyTree
from talegraph.records.cast import SURE
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond
from talegraph.story.headlines import Headline, headlines
from talegraph.story.interactions import Pair, pair_of

_MARRIAGE = frozenset({"marry", "spouse"})
_COURTSHIP = _MARRIAGE | {"love", "propose", "refuse", "elope", "suitor", "lover", "betrothed"}
_PRECEDENCE = {"marry": 0, "spouse": 0, "parent": 1}
_PULLS = {"marriage": 2.0, "event": 1.0, "tie": 0.6}


def story_lines(
    plot: Sequence[PlotEvent], ties: Sequence[Bond], trees: Sequence[FamilyTree], length: int
) -> list[Table]:
    """Marriages and parents come first, since a reader needs those to follow the rest."""
    implied = set(_implied(ties, trees))
    told = headlines(ties, plot)
    told.sort(key=lambda each: (_PRECEDENCE.get(each.record.kind or "", 2), _is_doubted_marriage(each)))
    return [_line(headline, length) | {"implied": headline.record in implied} for headline in told]


def _is_doubted_marriage(headline: Headline) -> bool:
    """An unsure wedding gives way to a sure tie between the same two."""
    return headline.record.kind in _MARRIAGE and headline.record.confidence < SURE


def pulls(lines: Sequence[Table]) -> dict[Pair, float]:
    """How much it matters that each pair's line is short."""
    drawn = (line for line in reversed(lines) if not line["implied"])
    return {pair_of(line["source"], line["target"]): _PULLS[line["kind"]] for line in drawn}


def _implied(ties: Sequence[Bond], trees: Sequence[FamilyTree]) -> Iterator[Bond]:
    """Those that go without saying: one child's aunt or second parent is that of the other children too."""
    broods = [brood for tree in trees for brood in tree.broods if brood.parents]
    first = {child: brood.children[0] for brood in broods for child in brood.children}
    first_parent: dict[str, str] = {}
    said = set()
    for tie in ties:
        source, target = (first.get(id_, id_) for id_ in (tie.source, tie.target))
        if tie.kind == "parent":
            claim = tie.source, tie.kind, target
            if claim in said and first_parent.get(tie.target, tie.source) != tie.source:
                yield tie
            first_parent.setdefault(tie.target, tie.source)
            said.add(claim)
        elif tie.kind and tie.category == "family" and tie.kind != "spouse":
            if (source, tie.kind, target) in said:
                yield tie
            said |= {(source, tie.kind, target), (target, converse(tie.kind), source)}


def _line(headline: Headline, length: int) -> Table:
    source, target, words, mutual, record = headline
    if isinstance(record, Bond):
        kind, span = "tie", lifetime(record, length)
    else:
        kind, span = "event", {"start": record.start, "end": record.end}
    return span | {
        "source": source,
        "target": target,
        "words": words,
        "kind": "marriage" if record.kind in _MARRIAGE else kind,
        "mutual": mutual,
        "courtship": record.kind in _COURTSHIP,
        "sure": record.confidence >= SURE,
    }
