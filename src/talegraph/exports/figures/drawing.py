"""How a network looks, in a figure and in Gephi: its colours, and the places of its characters."""

from collections import Counter

from talegraph.exports.graphs.records import Graph
from talegraph.network.layout import layout

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
GREY = "#999999"
MARRIAGE = "#A3154A"


def colour(community: int) -> str:
    return COLOURS[community - 1] if community <= len(COLOURS) else GREY


def radii(graph: Graph, smallest: float, largest: float) -> dict[str, float]:
    """Areas grow with the number of mentions."""
    most = max((node.mentions for node in graph.nodes), default=0) or 1
    return {node.id: max(smallest, largest * (node.mentions / most) ** 0.5) for node in graph.nodes}


def places(graph: Graph, boxes: dict[str, tuple[float, float]], aspect: float) -> dict[str, complex]:
    weights: Counter[tuple[str, str]] = Counter()
    for edge in graph.edges:
        weights[edge.source, edge.target] += edge.weight
    groups = {node.id: node.community for node in graph.nodes}
    centres = layout(boxes, weights, groups, aspect=aspect)
    return {id: complex(*centre) for id, centre in centres.items()}
