"""Tables of each cast's network: its nodes and edges, its pairs, and its measures."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from talegraph.exports.fields import generator
from talegraph.exports.graphs.records import GraphEdge, GraphNode, columns, graphs
from talegraph.exports.selection import Selection
from talegraph.exports.tables.table import Row, Table, numbers, texts
from talegraph.network.measures import measures
from talegraph.records.analysis import Analysis
from talegraph.records.story.network import Measures, Relationship
from talegraph.story.interactions import Interactions
from talegraph.story.relationships import relationships

Books = Sequence[Analysis]
Chronicles = Sequence[Interactions]


def _edges(selection: Selection) -> Iterator[Row]:
    for graph in graphs(selection):
        names = {node.id: node.name for node in graph.nodes}
        for edge in graph.edges:
            yield edge._asdict() | {"source_name": names[edge.source], "target_name": names[edge.target]}


def _characters(selection: Selection) -> Iterator[Row]:
    return (node._asdict() for graph in graphs(selection) for node in graph.nodes)


def _by_cast(names: dict[str, type], rows: Callable[[Selection, Books, Chronicles], Iterable[Row]]) -> Table:
    """A row's `document` is the first that it concerns."""

    def all_rows(selection: Selection) -> Iterator[Row]:
        for books, chronicles in selection.casts():
            prefix, made_by = selection.prefix(books[0].document.id), {"generator": generator(books)}
            for row in rows(selection, books, chronicles):
                ids = {name: prefix + row[name] for name in ("id", "source", "target") if name in row}
                yield row | ids | made_by

    return Table(texts("document") | names | texts("generator"), all_rows)


def _measured(selection: Selection, books: Books, chronicles: Chronicles) -> Measures:
    scenes = [scene for book in books for scene in book.scenes]
    return measures(chronicles, selection.edge_filter, selection.top, scenes)


def _centrality(selection: Selection, books: Books, chronicles: Chronicles) -> Iterator[Row]:
    first = {c.id: book.document.id for book in reversed(books) for c in book.cast.characters}
    network = selection.edge_filter.network or "contacts"
    for each in _measured(selection, books, chronicles).characters:
        if selection.has(each.id):
            yield {name: getattr(each, name) for name in _CENTRALITY} | {
                "document": first[each.id],
                "network": network,
            }


def _networks(selection: Selection, books: Books, chronicles: Chronicles) -> Iterator[Row]:
    found = _measured(selection, books, chronicles)
    yield {name: getattr(found, name) for name in _MEASURES} | {
        "document": found.documents[0],
        "network": selection.edge_filter.network or "contacts",
        "characters": len(found.characters),
    }


def _sides(
    selection: Selection, books: Books, chronicles: Chronicles
) -> Iterator[tuple[Relationship, int, Row]]:
    kept = {character.id for book in books for character in selection.characters(book)}
    for pair in relationships(chronicles, selection.edge_filter, []):
        if kept.issuperset(pair.ids):
            for side, order in enumerate((1, -1)):
                yield pair, side, dict(zip(_SIDE, (*pair.ids[::order], *pair.names[::order])))


def _relationships(selection: Selection, books: Books, chronicles: Chronicles) -> Iterator[Row]:
    """`role` is what the source is to the target."""
    for pair, index, row in _sides(selection, books, chronicles):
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


def _timeline(selection: Selection, books: Books, chronicles: Chronicles) -> Iterator[Row]:
    for pair, side, row in _sides(selection, books, chronicles):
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
_CENTRALITY = (
    texts("id name")
    | numbers("degree strength")
    | numbers("betweenness eigenvector", float)
    | numbers("community")
)
_MEASURES = {"links": int, "density": float, "components": int, "clustering": float, "modularity": float}
TABLES = {
    "edges": Table(texts("id") | _SIDE | columns(GraphEdge), _edges),
    "characters": Table(columns(GraphNode), _characters),
    "centrality": _by_cast(
        _CENTRALITY | texts("network"),
        _centrality,
    ),
    "networks": _by_cast({"network": str, "characters": int} | _MEASURES, _networks),
    "relationships": _by_cast(
        _SIDE | texts("category role") | _BETWEEN | {"tone": str, "turning_points": int}, _relationships
    ),
    "timeline": _by_cast(numbers("chapter") | _SIDE | _BETWEEN, _timeline),
}
