"""The explorer's picture of a selection: the same people, lines, colours and places."""

from collections.abc import Sequence
from dataclasses import replace

from talegraph.exports.graphs.records import Graph
from talegraph.exports.selection import Selection
from talegraph.network.contacts import pair_weights
from talegraph.network.picture.cast_map import CastMap, cast_map
from talegraph.network.picture.choosing import Picture, choose
from talegraph.network.picture.lines import Line, edge_lines
from talegraph.network.picture.narrative import narrative_of
from talegraph.records.analysis import Analysis
from talegraph.records.edges import EdgeFilter, group_edges
from talegraph.story.interactions import Interactions


def picture_of(
    selection: Selection, graph: Graph, books: Sequence[Analysis], chronicles: Sequence[Interactions]
) -> tuple[Picture, CastMap]:
    """`graph` is the selection's, but of everyone."""
    chosen, narrative = selection.edge_filter, narrative_of(books)
    drawn = cast_map(narrative, pair_weights(chronicles))

    if chosen.network in (None, "events"):
        edges = edge_lines(group_edges(narrative.relations, chosen))
    else:
        mutual = chosen.network != "speech"
        edges = [Line(e.source, e.target, "", "edge", mutual, weight=e.weight) for e in graph.edges]
    spans = [[by + at for at in selection.span(book.document)] for book, by in zip(books, narrative.starts)]
    current = [line for line in drawn.lines if any(line.start < b and a < line.end for a, b in spans)]

    mentions = {node.id: node.mentions for node in graph.nodes}
    linked = {id_ for line in edges for id_ in line.pair}
    present = selection.only or (linked if chosen.names_events else {id_ for id_, n in mentions.items() if n})
    cast = {each.id: mentions.get(each.id, 0) for each in narrative.characters if each.id in present}
    top = selection.top or len(selection.only)
    return choose(cast, current if _tells_story(chosen) else [], edges, top), drawn


def _tells_story(chosen: EdgeFilter) -> bool:
    """Whoever asks for some edges, or another grain, wants to see those and not the ties."""
    return replace(chosen, chapters=None, asserted_only=True) == EdgeFilter()
