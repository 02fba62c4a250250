"""The character network as plain records, a cast at a time, for every format that holds a graph."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from talegraph.exports.escaping import one_line
from talegraph.exports.selection import Selection, chapter_number
from talegraph.network.chronicle import Pair
from talegraph.network.communities import communities
from talegraph.network.contacts import weigh_contacts
from talegraph.network.observing import find_meetings, find_speeches
from talegraph.network.scene import Scene
from talegraph.records.analysis import Analysis
from talegraph.records.edges import Edge, EdgeFilter, group_edges
from talegraph.records.events import Relation


class Node(NamedTuple):
    id: str
    name: str
    aliases: str
    pronouns: str
    narrator: bool
    mentions: int
    quotes: int
    community: int  # from 1
    document: str  # where the character first appears
    by_chapter: Counter[int]


class Link(NamedTuple):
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
    by_chapter: Counter[int]


class Graph(NamedTuple):
    """One document's network, or a whole series'. Chapters count on from one book to the next."""

    nodes: list[Node]
    links: list[Link]


def columns(record: type[Node] | type[Link]) -> dict[str, type]:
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


def _graph(analyses: Iterable[Analysis], selection: Selection, prefix: str) -> Graph:
    nodes: dict[str, Node] = {}
    relations: list[Relation] = []
    sentences: dict[int, tuple[str, str]] = {}
    weights: Counter[Pair] = Counter()
    chapters = 0
    for analysis in analyses:
        document = analysis.document
        for node in _nodes(analysis, replace(selection, top=None), chapters):
            nodes[node.id] = _merged(nodes[node.id], node) if node.id in nodes else node
        for relation in filter(selection.edge_filter.keeps, analysis.relations):
            relations.append(replace(relation, chapter=chapters + (relation.chapter or 0)))
            sentences[id(relations[-1])] = document.id, document.text[relation.start : relation.end]
        weights.update(_contacts(analysis, selection.edge_filter))
        chapters += len(document.chapters) or 1
    linked = {name for relation in relations for name in (relation.source, relation.target)}
    present = [
        n for n in nodes.values() if n.mentions or n.id in linked or not selection.edge_filter.chapters
    ]
    present.sort(key=lambda node: -node.mentions)
    ranked = present[: selection.top]
    kept = {node.id for node in ranked}
    for relation in relations:  # someone who is only "they" in a chapter is present all the same
        for name in (relation.source, relation.target):
            nodes[name].by_chapter.setdefault((relation.chapter or 0) + 1, 0)
    among = [relation for relation in relations if relation.source in kept and relation.target in kept]
    edges = group_edges(among, replace(selection.edge_filter, chapters=None))
    groups = communities([node.id for node in present], weights)
    links = [
        _link(edge, number, prefix, *sentences[id(edge.evidence)]) for number, edge in enumerate(edges, 1)
    ]
    return Graph(
        [node._replace(id=prefix + node.id, community=groups[node.id] + 1) for node in ranked], links
    )


def _contacts(analysis: Analysis, chosen: EdgeFilter) -> dict[Pair, int]:
    if len(analysis.cast.characters) < 2:
        return {}
    scene = Scene(analysis)
    return weigh_contacts(analysis.relations, find_meetings(scene) + find_speeches(scene), chosen)


def _nodes(analysis: Analysis, selection: Selection, chapters_before: int) -> Iterator[Node]:
    document = analysis.document
    mentions = selection.mentions(analysis)
    quotes = Counter(speaker for _, speaker, _ in selection.quotes(analysis))
    for character in selection.characters(analysis):
        spans = mentions[character.id]
        yield Node(
            id=character.id,
            name=one_line(character.name),
            aliases="; ".join(map(one_line, character.aliases)),
            pronouns=character.pronouns,
            narrator=character.narrator,
            mentions=len(spans),
            quotes=quotes[character.id],
            community=0,
            document=document.id,
            by_chapter=Counter(
                chapters_before + (chapter_number(document, start) or 1) for start, _ in spans
            ),
        )


def _merged(earlier: Node, later: Node) -> Node:
    aliases = dict.fromkeys(f"{earlier.aliases}; {later.aliases}".split("; "))
    return earlier._replace(
        aliases="; ".join(filter(None, aliases)),
        narrator=earlier.narrator or later.narrator,
        mentions=earlier.mentions + later.mentions,
        quotes=earlier.quotes + later.quotes,
        by_chapter=earlier.by_chapter + later.by_chapter,
    )


def _link(edge: Edge, number: int, prefix: str, document: str, sentence: str) -> Link:
    verbs = Counter(relation.phrase for relation in edge.relations)
    synsets = {relation.synset for relation in edge.relations}
    return Link(
        id=f"{prefix}e{number}",
        source=prefix + edge.source,
        target=prefix + edge.target,
        label=edge.name,
        weight=edge.weight,
        asserted=sum(relation.asserted for relation in edge.relations),
        supersense=Counter(relation.supersense for relation in edge.relations).most_common(1)[0][0],
        synset=synsets.pop() if len(synsets) == 1 else "",
        verbs="; ".join(verb for verb, _ in verbs.most_common()),
        evidence=one_line(sentence),
        document=document,
        start=edge.evidence.start,
        end=edge.evidence.end,
        by_chapter=Counter((relation.chapter or 0) + 1 for relation in edge.relations),
    )
