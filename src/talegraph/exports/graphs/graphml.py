"""GraphML, for Cytoscape, igraph and yEd."""

import re
from pathlib import Path

from talegraph.exports.graphs.records import graphs, is_directed
from talegraph.exports.graphs.xml import EDGE_DATA, NODE_DATA, RENAMED, TYPES, XmlWriter, writing_xml
from talegraph.exports.selection import Selection

NAMESPACE = "http://graphml.graphdrawing.org/xmlns"

_NODE_DATA = {"name": str} | NODE_DATA
_EDGE_DATA = {"label": str, "weight": int} | EDGE_DATA
# The letters that are kept are those Latin ones that every edition of XML allows in a name.
_NOT_IN_A_TOKEN = re.compile(r"_(?=x[0-9A-F]+_)|[^-#._0-9A-Za-zÀ-ÖØ-öø-ıĴ-ľŁ-ňŊ-ž]")


def write_graphml(selection: Selection, path: Path) -> None:
    with writing_xml(path, "graphml", {None: NAMESPACE}) as xml:
        for owner, data in (("node", {"label": str} | _NODE_DATA), ("edge", _EDGE_DATA)):
            for name, kind in data.items():
                key = {"attr.name": RENAMED.get(name, name), "attr.type": TYPES[kind]}
                xml.leaf("key", {"id": f"{owner}_{name}", "for": owner} | key)
        with xml.line("graph", {"edgedefault": "directed" if is_directed(selection) else "undirected"}):
            for graph in graphs(selection):
                for node in graph.nodes:
                    values = {"label": node.name} | {name: getattr(node, name) for name in _NODE_DATA}
                    _write_record(xml, "node", {"id": node.id}, values)
                for edge in graph.edges:
                    ids = {"id": edge.id, "source": edge.source, "target": edge.target}
                    _write_record(xml, "edge", ids, {name: getattr(edge, name) for name in _EDGE_DATA})


def _write_record(xml: XmlWriter, tag: str, ids: dict[str, str], values: dict) -> None:
    with xml.line(tag, {name: name_token(id_) for name, id_ in ids.items()}):
        for name, value in values.items():
            xml.leaf("data", {"key": f"{tag}_{name}"}, value)


def name_token(id_: str) -> str:
    """An id as the NMTOKEN that GraphML demands. Different ids stay different.

    >>> name_token("zoë"), name_token("the mill.txt#ada")
    ('zoë', 'the_x0020_mill.txt:ada')
    """
    return _NOT_IN_A_TOKEN.sub(lambda match: f"_x{ord(match[0]):04X}_", id_).replace("#", ":")
