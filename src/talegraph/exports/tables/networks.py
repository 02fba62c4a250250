"""Tables of each cast's network: its nodes and edges, its pairs, and its measures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict

from talegraph.exports.fields import generator
from talegraph.exports.graphs.records import GraphEdge, GraphNode, columns, graphs, prefix_of
from talegraph.exports.selection import Selection
from talegraph.exports.tables.table import Row, Table, numbers, texts
from talegraph.network.measures import measures
from talegraph.records.analysis import Analysis
from talegraph.records.story.network import Measures, Relationship
from talegraph.store.listings.network import chronicles_by_cast
from talegraph.story.interactions import Interactions
from talegraph.story.relationships import relationships


def _edges(selection: Selection) -> Iterator[Row]:
    for graph in graphs(selection):
        names = {node.id: node.name for node in graph.nodes}
        for edge in graph.edges:
            yield edge._asdict() | {"source_name": names[edge.source], "target_name": names[edge.target]}


def _characters(selection: Selection) -> Iterator[Row]:
    return (node._asdict() for graph in graphs(selection) for node in graph.nodes)


def _by_cast(names: dict[str, type], rows: Callable[[Selection, Sequence[Analysis]], Iterable[Row]]) -> Table:
    """A row's `document` is the first that it concerns."""

    def all_rows(selection: Selection) -> Iterator[Row]:
        for books in [list(selection.analyses)] if selection.series else ([a] for a in selection.analyses):
            for row in rows(selection, books) if books else ():
                prefix = prefix_of(selection, books[0].document.id)
                ids = {name: prefix + row[name] for name in ("id", "source", "target") if name in row}
                yield row | ids | {"generator": generator(books)}

    return Table(texts("document") | names | texts("generator"), all_rows)


def _observed(selection: Selection, books: Sequence[Analysis]) -> list[Interactions]:
    [saved] = chronicles_by_cast(selection.store, [book.document.id for book in books])
    return saved


def _measured(selection: Selection, books: Sequence[Analysis]) -> Measures:
    scenes = [scene for book in books for scene in book.scenes]
    return measures(_observed(selection, books), selection.edge_filter, selection.top, scenes)


def _centrality(selection: Selection, books: Sequence[Analysis]) -> Iterator[Row]:
    first = {c.id: book.document.id for book in reversed(books) for c in book.cast.characters}
    network = selection.edge_filter.network or "contacts"
    for each in _measured(selection, books).characters:
        if selection.has(each.id):
            yield asdict(each) | {"document": first[each.id], "network": network}


def _networks(selection: Selection, books: Sequence[Analysis]) -> Iterator[Row]:
    found = _measured(selection, books)
    yield {name: getattr(found, name) for name in _MEASURES} | {
        "document": found.documents[0],
        "network": selection.edge_filter.network or "contacts",
        "characters": len(found.characters),
    }


def _sides(selection: Selection, books: Sequence[Analysis]) -> Iterator[tuple[Relationship, int, Row]]:
    kept = {character.id for book in books for character in selection.characters(book)}
    for pair in relationships(_observed(selection, books), selection.edge_filter, []):
        if kept.issuperset(pair.ids):
            for side, order in enumerate((1, -1)):
                yield pair, side, dict(zip(_SIDE, (*pair.ids[::order], *pair.names[::order])))


def _relationships(selection: Selection, books: Sequence[Analysis]) -> Iterator[Row]:
    """`role` is what the source is to the target."""
    for pair, index, row in _sides(selection, books):
        side = pair.sides[index]
        yield row | {
            "document": pair.documents[0],
            "category": pair.category,
            "role": "; ".join(tie.role if tie.source == side.source else tie.converse for tie in pair.ties),
            "together": pair.together,
            "events": side.events,
            "speeches": side.speeches,
            "warmth": side.warmth,
            "tone": side.tone,
            "turning_points": len(side.turning_points),
        }


def _timeline(selection: Selection, books: Sequence[Analysis]) -> Iterator[Row]:
    for pair, side, row in _sides(selection, books):
        for episode in pair.chapters:
            yield row | {
                "document": episode.document,
                "chapter": episode.chapter,
                "together": episode.together,
                "events": episode.events[side],
                "speeches": episode.speeches[side],
                "warmth": episode.warmth[side],
            }


_SIDE = texts("source target source_name target_name")
_BETWEEN = numbers("together events speeches") | {"warmth": float}
_MEASURES = {"links": int, "density": float, "components": int, "clustering": float, "modularity": float}
TABLES = {
    "edges": Table(texts("id") | _SIDE | columns(GraphEdge), _edges),
    "characters": Table(columns(GraphNode), _characters),
    "centrality": _by_cast(
        texts("id name")
        | numbers("degree strength")
        | numbers("betweenness eigenvector", float)
        | {"community": int, "network": str},
        _centrality,
    ),
    "networks": _by_cast({"network": str, "characters": int} | _MEASURES, _networks),
    "relationships": _by_cast(
        _SIDE | texts("category role") | _BETWEEN | {"tone": str, "turning_points": int}, _relationships
    ),
    "timeline": _by_cast(numbers("chapter") | _SIDE | _BETWEEN, _timeline),
}
