"""Which lines the network figure has, and what each says: family first, then main events, ties and edges."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from talegraph.english.people.roles import role_for
from talegraph.english.plot_wording import PLOT_PHRASES
from talegraph.exports.graphs.records import Graph, GraphEdge
from talegraph.network.family_tree import Brood, family_trees
from talegraph.records.plot import PlotEvent
from talegraph.records.ties import Bond
from talegraph.story.headlines import Headline, headlines, main_ties
from talegraph.story.interactions import Pair, pair_of

LINKS_A_CHARACTER = 1.9
EVENTS_A_CHARACTER = 0.9
EVENTS_AN_ARROW = 2
LEAST_ROOM = 14  # links, which even the smallest page has room for


class Link(NamedTuple):
    sources: tuple[str, ...]  # one, or two parents
    target: str
    label: str  # a line for each event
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
    ids = [node.id for node in graph.nodes]
    ties = [] if edges_only else main_ties(cited.record for cited in graph.story.ties)
    plot = [] if edges_only else [cited.record for cited in graph.story.plot]
    contacts: Counter[Pair] = Counter()
    for edge in graph.edges:
        contacts[pair_of(edge.source, edge.target)] += edge.weight
    ties.sort(key=lambda tie: -contacts[pair_of(tie.source, tie.target)])
    broods = [brood for tree in family_trees(ids, ties).trees for brood in tree.broods]
    told = headlines(ties, plot)
    links = _marriages(told)
    links += _family(graph, broods, told, links)
    links += _events(told, round(EVENTS_A_CHARACTER * len(ids)))
    others = [_link(h, "tie") for h in told if isinstance(h.record, Bond) and h.record.category != "family"]
    kin = {frozenset((tie.source, tie.target)) for tie in ties if tie.category == "family"}
    named = kin | {link.people for link in (*links, *others)}
    others = [
        link
        for link in others
        if not any(link.people == each.people for each in links if each.style == "marriage")
    ]
    others += [link for link in _edges(graph.edges) if link.people not in named]
    room = max(LEAST_ROOM, LINKS_A_CHARACTER * len(ids))
    shown = {id_ for link in links for id_ in link.people}
    for link in others:
        if len(links) < room or not link.people <= shown:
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
            link = _link(headline, "marriage")._replace(**{"label": "marry"} if is_new else {})
            found.setdefault(pair_of(headline.source, headline.target), link)
    return list(found.values())


def _family(
    graph: Graph, broods: Sequence[Brood], told: Sequence[Headline], marriages: Sequence[Link]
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
    kin = [h for h in told if isinstance(h.record, Bond) and h.record.category == "family"]
    closeness = {"parent": 0, "child": 0, "sibling": 1, "in-law": 3, "relative": 3}
    for headline in sorted(kin, key=lambda headline: closeness.get(headline.record.kind or "", 2)):
        if headline.target not in joined[headline.source]:
            links.append(_link(headline, "family"))
            join(links[-1])
    return links


def _events(told: Sequence[Headline], most: int) -> list[Link]:
    """An arrow has the most important events from one to the other, in the order of the story."""
    between: dict[tuple[str, str, bool], list[PlotEvent]] = defaultdict(list)
    for source, target, _, mutual, event in told:
        if isinstance(event, PlotEvent) and event.kind != "marry":
            between[source, target, mutual].append(event)
    links = []
    for (source, target, mutual), events in list(between.items())[:most]:
        kinds = (event.kind for event in sorted(events[:EVENTS_AN_ARROW], key=attrgetter("start")))
        label = "\n".join(PLOT_PHRASES[kind] for kind in dict.fromkeys(kinds))
        links.append(Link((source,), target, label, "event", mutual))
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
