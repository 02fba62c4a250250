"""What can name a line of the graph: each tie and main event, for the stretch of the text that it holds in.

They are listed in the order in which they get room. The page only leaves out those of other chapters.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from talegraph.english.people.roles import converse
from talegraph.explorer.columns import Table
from talegraph.explorer.story import lifetime
from talegraph.network.family_tree import FamilyTree
from talegraph.records.cast import SURE
from talegraph.records.plot import PlotEvent
from talegraph.records.ties import Bond
from talegraph.story.headlines import Headline, headlines
from talegraph.story.interactions import Pair, pair_of

_MARRIAGE = frozenset({"marry", "spouse"})
_COURTSHIP = _MARRIAGE | {"love", "propose", "refuse", "elope", "suitor", "lover", "betrothed"}
_PULLS = {"marriage": 1.0, "event": 0.25, "tie": 0.25}  # as a share of the lesser character's dealings


def story_lines(
    plot: Sequence[PlotEvent], ties: Sequence[Bond], trees: Sequence[FamilyTree], length: int
) -> list[Table]:
    """Marriages and parents come first, since a reader needs those to follow the rest."""
    implied = set(_implied(ties, trees))
    told = headlines(ties, plot)
    told.sort(key=lambda each: (each.record.kind not in _MARRIAGE, each.record.kind != "parent"))
    return [_line(headline, length) | {"implied": headline.record in implied} for headline in told]


def drawn_together(weights: Mapping[Pair, int], lines: Sequence[Table]) -> dict[Pair, float]:
    """The weights for a layout in which these lines are short."""
    dealings = Counter[str]()
    for pair, weight in weights.items():
        dealings.update(dict.fromkeys(pair, weight))
    pulls: dict[Pair, float] = {}
    for line in lines:
        if not line["implied"]:
            pair = pair_of(line["source"], line["target"])
            pulls.setdefault(pair, _PULLS[line["kind"]] * max(1, min(dealings[id_] for id_ in pair)))
    return {pair: weights.get(pair, 0) + pulls.get(pair, 0) for pair in {**weights, **pulls}}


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
