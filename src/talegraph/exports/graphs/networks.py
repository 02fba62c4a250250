"""The labelled network as a NetworkX graph."""

import networkx as nx

from talegraph.exports.graphs.records import Link, Node, columns, graphs
from talegraph.exports.selection import Selection


def to_networkx(selection: Selection) -> nx.MultiDiGraph:
    """The nodes and edges of the graph formats, with the same attributes. An edge's key is its id there."""
    network = nx.MultiDiGraph()
    node_fields = [name for name in columns(Node) if name != "id"]
    link_fields = [name for name in columns(Link) if name not in ("source", "target")]
    for graph in graphs(selection):
        for node in graph.nodes:
            network.add_node(node.id, **{name: getattr(node, name) for name in node_fields})
        for link in graph.links:
            attributes = {name: getattr(link, name) for name in link_fields}
            network.add_edge(link.source, link.target, key=link.id, **attributes)
    return network
