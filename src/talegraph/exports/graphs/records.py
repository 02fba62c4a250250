"""The character network as plain records, a cast at a time, for every format that holds a graph."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from talegraph.exports.escaping import one_line
from talegraph.exports.fields import generator, rounded
from talegraph.exports.graphs.story import Story, edge_fields, joined, node_fields, story_of
from talegraph.exports.selection import Selection
from talegraph.network.communities import communities
from talegraph.network.contacts import weigh_contacts
from talegraph.records.analysis import Analysis
from talegraph.records.chapters import chapter_at
from talegraph.records.edges import Edge, EdgeFilter, group_edges
from talegraph.records.events import Relation
from talegraph.story.interactions import Pair
from talegraph.story.lookup import Lookup
from talegraph.story.observing import find_meetings, find_speeches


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


class Graph(NamedTuple):
    """One document's network, or a whole series'. Chapters count on from one book to the next."""

    nodes: list[GraphNode]
    edges: list[GraphEdge]
    story: Story = Story()


def columns(record: type[GraphNode] | type[GraphEdge]) -> dict[str, type]:
    """The names and types of the fields that fit in a table."""
    return {name: kind for name, kind in record.__annotations__.items() if name != "by_chapter"}


def graphs(selection: Selection) -> Iterator[Graph]:
    if selection.series:
        yield _graph(selection.analyses, selection, "")
        return
    several = has_several_casts(selection)
    for analysis in selection.analyses:
        yield _graph([analysis], selection, f"{analysis.document.id}#" * several)


def has_several_casts(selection: Selection) -> bool:
    """If so, a character's id is prefixed with its document's, as `book.txt#ada`."""
    return not selection.series and len(selection.analyses) > 1


class _Told(NamedTuple):
    document: str
    sentence: str
    generator: str


def _graph(analyses: Iterable[Analysis], selection: Selection, prefix: str) -> Graph:
    chosen = selection.edge_filter
    nodes: dict[str, GraphNode] = {}
    relations: list[Relation] = []
    told: dict[Relation, _Told] = {}
    weights: Counter[Pair] = Counter()
    stories = []
    chapters_before = 0
    for analysis in analyses:
        document, made_by = analysis.document, generator([analysis])
        for node in _nodes(analysis, selection, chapters_before):
            nodes[node.id] = _merged(nodes[node.id], node) if node.id in nodes else node
        for relation in filter(chosen.keeps, analysis.relations):
            relations.append(replace(relation, chapter=chapters_before + (relation.chapter or 0)))
            told[relations[-1]] = _Told(document.id, document.text[relation.start : relation.end], made_by)
        stories.append(story_of(analysis, selection.of_everyone()))
        weights.update(_contacts(analysis, chosen))
        chapters_before += len(document.chapters) or 1
    present = _present(nodes, relations, chosen)
    groups = communities([node.id for node in present], weights)
    kept = {node.id: node for node in [node for node in present if selection.has(node.id)][: selection.top]}
    among = [relation for relation in relations if relation.source in kept and relation.target in kept]
    edges = group_edges(among, replace(chosen, chapters=None))
    names = {prefix + id_: node.name for id_, node in kept.items()}
    story = joined(stories, prefix).among(names)
    of_nodes, of_edges = node_fields(story, names), edge_fields(story)
    return Graph(
        [
            node._replace(id=prefix + id_, community=groups[id_] + 1, **of_nodes[prefix + id_])
            for id_, node in kept.items()
        ],
        [
            _graph_edge(edge, number, prefix, told[edge.evidence], of_edges)
            for number, edge in enumerate(edges, 1)
        ],
        story,
    )


def _present(nodes: dict[str, GraphNode], relations: list[Relation], chosen: EdgeFilter) -> list[GraphNode]:
    """Those who are in the chosen chapters, the most mentioned first. To have an edge is to be there."""
    for relation in relations:
        for id_ in (relation.source, relation.target):
            nodes[id_].by_chapter.setdefault((relation.chapter or 0) + 1, 0)
    present = (node for node in nodes.values() if node.by_chapter or not chosen.chapters)
    return sorted(present, key=lambda node: -node.mentions)


def _contacts(analysis: Analysis, chosen: EdgeFilter) -> dict[Pair, int]:
    if len(analysis.cast.characters) < 2:
        return {}
    lookup = Lookup(analysis)
    return weigh_contacts(analysis.relations, find_meetings(lookup) + find_speeches(lookup), chosen)


def _nodes(analysis: Analysis, selection: Selection, chapters_before: int) -> Iterator[GraphNode]:
    document = analysis.document
    mentions = selection.of_everyone().mentions(analysis, with_others=True)
    quotes = Counter(quote.speaker for _, quote in selection.quotes(analysis))
    for character in analysis.cast.characters:
        spans = [span for span, _ in mentions[character.id]]
        yield GraphNode(
            id=character.id,
            name=one_line(character.name),
            aliases="; ".join(map(one_line, character.aliases)),
            pronouns=character.pronouns,
            narrator=character.narrator,
            mentions=len(spans),
            quotes=quotes[character.id],
            community=0,
            document=document.id,
            pronoun_confidence=rounded(character.pronoun_confidence),
            pronoun_reason=character.pronoun_reason,
            generator=generator([analysis]),
            by_chapter=Counter(chapters_before + (chapter_at(document, start) or 1) for start, _ in spans),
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


def _graph_edge(
    edge: Edge, number: int, prefix: str, told: _Told, story: Mapping[Pair, dict[str, str]]
) -> GraphEdge:
    verbs = Counter(relation.phrase for relation in edge.relations)
    synsets = {relation.synset for relation in edge.relations}
    return GraphEdge(
        id=f"{prefix}e{number}",
        source=prefix + edge.source,
        target=prefix + edge.target,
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
        **story.get((prefix + edge.source, prefix + edge.target), {}),
    )
