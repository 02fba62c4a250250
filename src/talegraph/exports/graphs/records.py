"""The character network as plain records, a cast at a time, for every format that holds a graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from talegraph.exports.escaping import one_line
from talegraph.exports.fields import generator, rounded
from talegraph.exports.graphs.story import Story, edge_fields, joined, node_fields, story_of
from talegraph.exports.selection import Selection
from talegraph.network.communities import communities
from talegraph.network.contacts import occasions, pair_weights
from talegraph.records.analysis import Analysis
from talegraph.records.edges import Edge, EdgeFilter, group_edges
from talegraph.records.events import Relation
from talegraph.story.interactions import Contact, Interactions, Pair

_LONGEST_EVIDENCE = 300  # characters of a scene


class GraphNode(NamedTuple):
    id: str
    name: str
    aliases: str
    pronouns: str
    narrator: bool
    mentions: int
    quotes: int
    community: int  # from 1
    document: str  # where the character first appears
    pronoun_confidence: float
    pronoun_reason: str
    generator: str
    by_chapter: Counter[int]
    ties: str = ""  # "sister of Ann; friend of Bea"
    plot: str = ""  # the main events that they take part in


class GraphEdge(NamedTuple):
    """An edge, with its best sentence of evidence."""

    id: str
    source: str
    target: str
    label: str
    weight: int
    asserted: int
    supersense: str
    synset: str
    verbs: str
    evidence: str
    document: str
    start: int
    end: int
    significance: float  # summed over its events
    generator: str
    by_chapter: Counter[int]
    tie: str = ""  # what the source is to the target
    tone: str = ""
    plot: str = ""  # the kinds of the main events from one to the other
    reviewer: str = ""  # the language model whose answer gave the tie or one of those events


class Graph(NamedTuple):
    """One document's network, or a whole series'. Chapters count on from one book to the next."""

    nodes: list[GraphNode]
    edges: list[GraphEdge]
    story: Story = Story()


def columns(record: type[GraphNode] | type[GraphEdge]) -> dict[str, type]:
    """The names and types of the fields that fit in a table."""
    return {name: kind for name, kind in record.__annotations__.items() if name != "by_chapter"}


def graphs(selection: Selection) -> Iterator[Graph]:
    return (graph_of(selection, *cast) for cast in selection.casts())


def is_directed(selection: Selection) -> bool:
    return selection.edge_filter.network not in ("contacts", "scenes")


class _Told(NamedTuple):
    document: str
    sentence: str
    generator: str


def graph_of(selection: Selection, books: Sequence[Analysis], chronicles: Sequence[Interactions]) -> Graph:
    chosen, prefix = selection.edge_filter, selection.prefix(books[0].document.id)
    nodes: dict[str, GraphNode] = {}
    relations: list[Relation] = []
    told: dict[Relation, _Told] = {}
    links: dict[Pair, GraphEdge] = {}
    stories = []
    chapters_before = 0
    for analysis, chronicle in zip(books, chronicles):
        document, made_by = analysis.document, generator([analysis])
        for node in _nodes(chronicle, chosen, made_by, chapters_before):
            nodes[node.id] = _merged(nodes[node.id], node) if node.id in nodes else node
        for relation in filter(chosen.keeps, analysis.relations):
            relations.append(replace(relation, chapter=chapters_before + (relation.chapter or 0)))
            told[relations[-1]] = _Told(document.id, document.text[relation.start : relation.end], made_by)
        stories.append(story_of(analysis, selection.of_everyone()))
        if chosen.network not in (None, "events"):
            _add_links(links, analysis, occasions([chronicle], chosen, analysis.scenes), chapters_before)
        chapters_before += len(document.chapters) or 1
    weights = pair_weights(chronicles, chosen, [scene for book in books for scene in book.scenes])
    present = _present(nodes, relations, links, weights, chosen)
    groups = communities([node.id for node in present[: selection.top if chosen.network else None]], weights)
    kept = {node.id: node for node in [node for node in present if selection.has(node.id)][: selection.top]}
    if chosen.network in (None, "events"):
        among = [relation for relation in relations if relation.source in kept and relation.target in kept]
        edges = [
            _graph_edge(edge, told[edge.evidence])
            for edge in group_edges(among, replace(chosen, chapters=None))
        ]
    else:
        heavy = (link for link in links.values() if link.weight >= chosen.min_weight)
        edges = [
            link._replace(label=chosen.network)
            for link in heavy
            if link.source in kept and link.target in kept
        ]
        edges.sort(key=lambda edge: -edge.weight)
    names = {prefix + id_: node.name for id_, node in kept.items()}
    story = joined(stories, prefix).among(names)
    of_nodes, of_edges = node_fields(story, names), edge_fields(story)
    return Graph(
        [
            node._replace(id=prefix + id_, community=groups.get(id_, -1) + 1, **of_nodes[prefix + id_])
            for id_, node in kept.items()
        ],
        [
            edge._replace(
                id=f"{prefix}e{number}",
                source=prefix + edge.source,
                target=prefix + edge.target,
                **of_edges.get((prefix + edge.source, prefix + edge.target), {}),
            )
            for number, edge in enumerate(edges, 1)
        ],
        story,
    )


def _present(
    nodes: dict[str, GraphNode],
    relations: list[Relation],
    links: Mapping[Pair, GraphEdge],
    weights: Iterable[Pair],
    chosen: EdgeFilter,
) -> list[GraphNode]:
    """Those who are in the chosen chapters, the most mentioned first. To have an edge is to be there."""
    ends = [((r.source, r.target), (r.chapter or 0) + 1) for r in relations]
    for pair, chapter in ends + [
        (pair, chapter) for pair, link in links.items() for chapter in link.by_chapter
    ]:
        for id_ in pair:
            nodes[id_].by_chapter.setdefault(chapter, 0)
    linked = set(chain(*weights))
    present = (n for n in nodes.values() if n.by_chapter or n.quotes or n.id in linked or not chosen.chapters)
    return sorted(present, key=lambda node: -node.mentions)


def _add_links(
    links: dict[Pair, GraphEdge], analysis: Analysis, found: Iterable[Contact], chapters_before: int
) -> None:
    """The edges of a network other than that of events. A link's evidence is its first occasion."""
    document, made_by = analysis.document, generator([analysis])
    for source, target, chapter, times, start, end in sorted(found, key=lambda contact: contact.start):
        if (link := links.get((source, target))) is None:
            end = min(end, start + _LONGEST_EVIDENCE)
            told = one_line(document.text[start:end]), document.id, start, end
            link = GraphEdge("", source, target, "", 0, 0, "", "", "", *told, 0.0, made_by, Counter())
        link.by_chapter[chapters_before + (chapter or 0) + 1] += times
        links[source, target] = link._replace(weight=link.weight + times, asserted=link.weight + times)


def _nodes(book: Interactions, chosen: EdgeFilter, made_by: str, chapters_before: int) -> Iterator[GraphNode]:
    mentions: dict[str, Counter[int]] = defaultdict(Counter)
    quotes = Counter[str]()
    for presence in book.presence:
        if chosen.covers(presence.chapter):
            quotes[presence.character] += presence.quotes
            mentions[presence.character][chapters_before + (presence.chapter or 0) + 1] += presence.mentions
    for character in book.characters:
        yield GraphNode(
            id=character.id,
            name=one_line(character.name),
            aliases="; ".join(map(one_line, character.aliases)),
            pronouns=character.pronouns,
            narrator=character.narrator,
            mentions=mentions[character.id].total(),
            quotes=quotes[character.id],
            community=0,
            document=book.document.id,
            pronoun_confidence=rounded(character.pronoun_confidence),
            pronoun_reason=character.pronoun_reason,
            generator=made_by,
            by_chapter=+mentions[character.id],
        )


def _merged(earlier: GraphNode, later: GraphNode) -> GraphNode:
    aliases = dict.fromkeys(f"{earlier.aliases}; {later.aliases}".split("; "))
    return earlier._replace(
        aliases="; ".join(filter(None, aliases)),
        narrator=earlier.narrator or later.narrator,
        mentions=earlier.mentions + later.mentions,
        quotes=earlier.quotes + later.quotes,
        by_chapter=earlier.by_chapter + later.by_chapter,
    )


def _graph_edge(edge: Edge, told: _Told) -> GraphEdge:
    verbs = Counter(relation.phrase for relation in edge.relations)
    synsets = {relation.synset for relation in edge.relations}
    return GraphEdge(
        id="",
        source=edge.source,
        target=edge.target,
        label=edge.name,
        weight=edge.weight,
        asserted=sum(relation.asserted for relation in edge.relations),
        supersense=Counter(relation.supersense for relation in edge.relations).most_common(1)[0][0],
        synset=synsets.pop() if len(synsets) == 1 else "",
        verbs="; ".join(verb for verb, _ in verbs.most_common()),
        evidence=one_line(told.sentence),
        document=told.document,
        start=edge.evidence.start,
        end=edge.evidence.end,
        significance=rounded(edge.significance),
        generator=told.generator,
        by_chapter=Counter((relation.chapter or 0) + 1 for relation in edge.relations),
    )
