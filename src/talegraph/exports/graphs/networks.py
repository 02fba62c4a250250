"""The chosen network as a NetworkX graph."""

import networkx as nx

from talegraph.exports.graphs.records import GraphEdge, GraphNode, columns, graphs, is_directed
from talegraph.exports.selection import Selection


def to_networkx(selection: Selection) -> nx.MultiGraph:
    """The nodes and edges of the graph formats, with the same attributes. An edge's key is its id there."""
    network = nx.MultiDiGraph() if is_directed(selection) else nx.MultiGraph()
    node_fields = [name for name in columns(GraphNode) if name != "id"]
    edge_fields = [name for name in columns(GraphEdge) if name not in ("source", "target")]
    for graph in graphs(selection):
        for node in graph.nodes:
            network.add_node(node.id, **{name: getattr(node, name) for name in node_fields})
        for edge in graph.edges:
            attributes = {name: getattr(edge, name) for name in edge_fields}
            network.add_edge(edge.source, edge.target, key=edge.id, **attributes)
    return network
