"""Which lines the network figure has, and what each says: family first, then main events, ties and edges."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from talegraph.english.people.roles import role_for
from talegraph.exports.graphs.records import Graph, GraphEdge
from talegraph.exports.graphs.story import Story
from talegraph.network.family_tree import Brood, family_trees
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond
from talegraph.story.headlines import Headline, headlines, main_ties
from talegraph.story.interactions import Pair, pair_of

# For each character: the links up to which ties are added, and edges, and edges where there is nothing else.
TIED_LINKS, LINKS, UNTIED_LINKS = 1.8, 1.5, 2.0
EVENTS_A_CHARACTER = 0.8
EVENTS_AN_ARROW = 2
COURTSHIP, COURTING = ("love", "propose"), ("lover", "suitor")  # events, and the ties that they show
LEAST_ROOM = 14  # links, which even the smallest page has room for


class Link(NamedTuple):
    sources: tuple[str, ...]  # one, or two parents
    target: str
    label: str
    style: str  # marriage, family, tie, event or edge
    mutual: bool = False
    weight: int = 0  # of an edge

    @property
    def people(self) -> frozenset[str]:
        return frozenset((*self.sources, self.target))


class Network(NamedTuple):
    links: list[Link]  # the most telling first
    broods: list[Brood]
    left_out: int  # pairs that have something between them, and no line


def choose_links(graph: Graph, *, edges_only: bool) -> Network:
    ids, story = [node.id for node in graph.nodes], Story() if edges_only else graph.story
    contacts: Counter[Pair] = Counter()
    for edge in graph.edges:
        contacts[pair_of(edge.source, edge.target)] += edge.weight
    ties = main_ties(cited.record for cited in story.ties)
    ties.sort(key=lambda tie: -contacts[pair_of(tie.source, tie.target)])
    kin = [tie for tie in ties if tie.category == "family" and tie.kind]
    events = headlines((), (cited.record for cited in story.plot))
    broods = [brood for tree in family_trees(ids, kin).trees for brood in tree.broods]
    marriages = _marriages([*events, *headlines(kin, ())])
    links = marriages + _family(graph, broods, kin, marriages) + _events(events, len(ids))
    related = {frozenset((tie.source, tie.target)) for tie in kin} | {link.people for link in marriages}
    courting = {pair_of(each.source, each.target) for each in events if each.record.kind in COURTSHIP}
    untold = [t for t in ties if t.kind not in COURTING or pair_of(t.source, t.target) not in courting]
    social = [link for each in headlines(untold, ()) if (link := _link(each, "tie")).people not in related]
    named = related | {link.people for link in links + social}
    others = social + [link for link in _edges(graph.edges) if link.people not in named]
    shown = {id_ for link in links for id_ in link.people}
    for link in others:
        room = (TIED_LINKS if link.style == "tie" else LINKS) if named else UNTIED_LINKS
        if len(links) < max(LEAST_ROOM, room * len(ids)) or not link.people <= shown:
            links.append(link)
            shown |= link.people
    return Network(links, broods, len({link.people for link in others} - {link.people for link in links}))


def _link(headline: Headline, style: str) -> Link:
    return Link((headline.source,), headline.target, headline.wording, style, headline.mutual)


def _marriages(told: Sequence[Headline]) -> list[Link]:
    """A wedding within the story is told apart from a marriage that it begins with."""
    found: dict[Pair, Link] = {}
    for headline in told:
        record = headline.record
        if record.kind in ("marry", "spouse"):
            is_new = isinstance(record, PlotEvent) or record.since is not None
            link = _link(headline, "marriage")._replace(label="marry" if is_new else headline.wording)
            found.setdefault(pair_of(headline.source, headline.target), link)
    return list(found.values())


def _family(
    graph: Graph, broods: Sequence[Brood], kin: Sequence[Bond], marriages: Sequence[Link]
) -> list[Link]:
    """Children hang from their parents' marriage. Other kin are joined only where no line leads there yet."""
    pronouns = {node.id: node.pronouns for node in graph.nodes}
    couples = {link.people for link in marriages}
    links = [
        Link(parents, child, role_for("child", pronouns[child]), "family")
        for parents, children in broods
        if frozenset(parents) in couples
        for child in children
    ]
    joined = {id_: frozenset([id_]) for id_ in pronouns}

    def join(link: Link) -> None:
        everyone = frozenset().union(*(joined[id_] for id_ in link.people))
        joined.update(dict.fromkeys(everyone, everyone))

    for link in (*marriages, *links):
        join(link)
    closeness = {"parent": 0, "child": 0, "sibling": 1, "in-law": 3, "relative": 3}
    for headline in headlines(sorted(kin, key=lambda tie: closeness.get(tie.kind or "", 2)), ()):
        if headline.target not in joined[headline.source]:
            links.append(_link(headline, "family"))
            join(links[-1])
    return links


def _events(told: Sequence[Headline], characters: int) -> list[Link]:
    """An arrow has the most important events from one to the other, in the order of the story.

    A wedding stands for the courtship too, unless that has a refusal in it.
    """
    kinds = {(pair_of(each.source, each.target), each.record.kind) for each in told}
    between: dict[tuple[str, str, bool], list[Headline]] = defaultdict(list)
    for each in told:
        pair, kind = pair_of(each.source, each.target), each.record.kind
        is_implied = kind in COURTSHIP and (pair, "marry") in kinds and (pair, "refuse") not in kinds
        if kind != "marry" and not is_implied:
            between[each.source, each.target, each.mutual].append(each)
    links = []
    for events in list(between.values())[: max(LEAST_ROOM // 2, round(EVENTS_A_CHARACTER * characters))]:
        in_order = sorted(events[:EVENTS_AN_ARROW], key=lambda each: each.record.start)
        label = ", ".join(dict.fromkeys(each.wording for each in in_order))
        links.append(_link(events[0], "event")._replace(label=label))
    return links


def _edges(edges: Sequence[GraphEdge]) -> Iterator[Link]:
    """All that one does to another, named by its most significant label; the most significant first."""
    between: dict[Pair, list[GraphEdge]] = defaultdict(list)
    for edge in edges:
        between[edge.source, edge.target].append(edge)
    for (source, target), each in sorted(
        between.items(), key=lambda item: -sum(e.significance for e in item[1])
    ):
        label = max(each, key=attrgetter("significance")).label
        yield Link((source,), target, label, "edge", weight=sum(edge.weight for edge in each))
