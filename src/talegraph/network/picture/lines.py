"""What can name a line: a tie or a main event, for the stretch of the text that it holds in, or an edge."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from talegraph.english.people.roles import converse
from talegraph.network.family_tree import FamilyTree
from talegraph.records.cast import SURE
from talegraph.records.document import Span
from talegraph.records.edges import Edge
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond
from talegraph.story.headlines import Headline, headlines
from talegraph.story.interactions import Pair, pair_of

_MARRIAGE = frozenset({"marry", "spouse"})
_COURTSHIP = _MARRIAGE | {"love", "propose", "refuse", "elope", "suitor", "lover", "betrothed"}
_SENTENCES_NEEDED = {"stated": 1, "address": 1, "reference": 2}  # to know of a tie on each basis
_PRECEDENCE = {"marry": 0, "spouse": 0, "parent": 1, "in-law": 3}


@dataclass(frozen=True, slots=True)
class Line:
    source: str
    target: str
    words: str  # which read from the source to the target
    kind: str  # marriage, event, tie or edge
    mutual: bool = False
    sure: bool = True
    courtship: bool = False  # a marriage stands for it
    implied: bool = False  # it goes without saying
    weight: int = 0  # an edge's events
    start: int = 0
    end: int = 0
    told: int = 0  # the position by which a reader knows of it

    @property
    def pair(self) -> Pair:
        return pair_of(self.source, self.target)


def named_ties(ties: Sequence[Bond], weights: Mapping[Pair, int]) -> list[Bond]:
    """First the ties of those who have most to do with each other. A parent's runs to the child."""
    named = [_from_the_parent(tie) for tie in ties if tie.kind]
    return sorted(named, key=lambda tie: -weights.get(pair_of(tie.source, tie.target), 0))


def _from_the_parent(tie: Bond) -> Bond:
    if tie.kind != "child" or not tie.converse:
        return tie
    return replace(
        tie, kind="parent", source=tie.target, target=tie.source, role=tie.converse, converse=tie.role
    )


def lifetime(tie: Bond, length: int) -> Span:
    """The stretch of a text of this length in which a tie holds."""
    return tie.since.start if tie.since else 0, tie.until.end if tie.until else length


def told_by(tie: Bond) -> int:
    """The position by which a reader knows of a tie. One that is worked out needs all of its grounds."""
    ends = sorted(ground.end for ground in tie.evidence)[: _SENTENCES_NEEDED.get(tie.basis)]
    return max(ends[-1], tie.since.end if tie.since else 0)


def story_lines(
    plot: Sequence[PlotEvent], ties: Sequence[Bond], trees: Sequence[FamilyTree], length: int
) -> list[Line]:
    """In the order in which they get room. Marriages and parents come first, as the rest hangs on those."""
    implied = set(_implied(ties, trees))
    told = headlines(ties, plot)
    told.sort(key=lambda each: (_PRECEDENCE.get(each.record.kind or "", 2), _is_doubted_marriage(each)))
    return [_line(headline, length, headline.record in implied) for headline in told]


def edge_lines(edges: Iterable[Edge]) -> list[Line]:
    """One for each direction between two, named by the first of its edges; the most significant first."""
    ways = defaultdict(list)
    for edge in edges:
        ways[edge.source, edge.target].append(edge)
    ranked = sorted(ways.items(), key=lambda way: -sum(edge.significance for edge in way[1]))
    return [
        Line(*way, same[0].name, "edge", weight=sum(edge.weight for edge in same)) for way, same in ranked
    ]


def _is_doubted_marriage(headline: Headline) -> bool:
    """An unsure wedding gives way to a sure tie between the same two."""
    return headline.record.kind in _MARRIAGE and headline.record.confidence < SURE


def _implied(ties: Sequence[Bond], trees: Sequence[FamilyTree]) -> Iterator[Bond]:
    """Those that go without saying: in-laws, and one child's aunt or second parent for the other children."""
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
        elif tie.kind == "in-law":
            yield tie
        elif tie.kind and tie.category == "family" and tie.kind != "spouse":
            if (source, tie.kind, target) in said:
                yield tie
            said |= {(source, tie.kind, target), (target, converse(tie.kind), source)}


def _line(headline: Headline, length: int, implied: bool) -> Line:
    source, target, words, mutual, record = headline
    if isinstance(record, Bond):
        kind, (start, end), told = "tie", lifetime(record, length), told_by(record)
    else:
        kind, start, end, told = "event", record.start, record.end, record.end
    return Line(
        source,
        target,
        words,
        "marriage" if record.kind in _MARRIAGE else kind,
        mutual,
        sure=record.confidence >= SURE,
        courtship=record.kind in _COURTSHIP,
        implied=implied,
        start=start,
        end=end,
        told=told,
    )
