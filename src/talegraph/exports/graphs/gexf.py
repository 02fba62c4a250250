"""GEXF 1.3, for Gephi: as one picture, or changing from chapter to chapter."""

import pickle
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryFile

from talegraph.exports.figures.drawing import colour, places, radii
from talegraph.exports.graphs.records import (
    Graph,
    GraphEdge,
    GraphNode,
    graphs,
    is_directed,
)
from talegraph.exports.graphs.xml import EDGE_DATA, NODE_DATA, RENAMED, TYPES, XmlWriter, writing_xml
from talegraph.exports.selection import Selection
from talegraph.records.signatures import GENERATOR

NAMESPACE = "http://gexf.net/1.3"
VIZ = f"{NAMESPACE}/viz"
RADII = 4, 30
LABEL_ROOM = 60, 30  # around a node, across and up
ASPECT = 1.4

Look = Mapping[str, Mapping[str, object]]  # the attributes of each element of the viz namespace


def write_gexf(selection: Selection, path: Path, dynamic: bool = False) -> None:
    mode = "dynamic" if dynamic else "static"
    timing = {"mode": mode} | ({"timeformat": "double"} if dynamic else {})
    with writing_xml(path, "gexf", {None: NAMESPACE, "viz": VIZ}, version="1.3") as xml:
        with xml.line("meta"):
            xml.leaf("creator", {}, GENERATOR)
        with xml.line(
            "graph", {"defaultedgetype": "directed" if is_directed(selection) else "undirected"} | timing
        ):
            # Graphology reads one block of attributes for each class, so a dynamic graph's are all dynamic.
            _declare(xml, "node", mode, NODE_DATA | ({"presence": int} if dynamic else {}))
            _declare(xml, "edge", mode, EDGE_DATA | ({"weight": float} if dynamic else {}))
            _write_graphs(xml, selection, path.parent, dynamic)


def write_dynamic_gexf(selection: Selection, path: Path) -> None:
    write_gexf(selection, path, dynamic=True)


def _declare(xml: XmlWriter, owner: str, mode: str, data: dict[str, type]) -> None:
    with xml.line("attributes", {"class": owner, "mode": mode}):
        for name, kind in data.items():
            xml.leaf("attribute", {"id": name, "title": RENAMED.get(name, name), "type": TYPES[kind]})


def _write_graphs(xml: XmlWriter, selection: Selection, folder: Path, dynamic: bool) -> None:
    """All nodes come before any edge, so the edges wait in a file."""
    is_one_cast, casts = not selection.has_several_casts, 0
    with TemporaryFile(dir=folder) as waiting:
        with xml.line("nodes"):
            for graph in graphs(selection):
                looks = _looks(graph) if is_one_cast else {}
                for node in graph.nodes:
                    _write_node(xml, node, dynamic, looks.get(node.id, {}))
                pickle.dump(graph.edges, waiting)
                casts += 1
        waiting.seek(0)
        with xml.line("edges"):
            for _ in range(casts):
                for edge in pickle.load(waiting):
                    _write_edge(xml, edge, dynamic)


def _write_node(xml: XmlWriter, node: GraphNode, dynamic: bool, look: Look) -> None:
    with xml.line("node", {"id": node.id, "label": node.name}):
        _write_values(xml, node, NODE_DATA, "presence" if dynamic else None)
        for tag, attributes in look.items():
            xml.leaf(f"{{{VIZ}}}{tag}", attributes)


def _write_edge(xml: XmlWriter, edge: GraphEdge, dynamic: bool) -> None:
    ids = {"id": edge.id, "source": edge.source, "target": edge.target}
    # Gephi merges parallel edges unless their kinds differ.
    with xml.line("edge", ids | {"label": edge.label, "kind": edge.label, "weight": edge.weight}):
        _write_values(xml, edge, EDGE_DATA, "weight" if dynamic else None)


def _write_values(
    xml: XmlWriter, record: GraphNode | GraphEdge, data: dict[str, type], changing: str | None
) -> None:
    """`changing` names the value that a dynamic graph has for each chapter. The others last throughout."""
    chapters = sorted(record.by_chapter) if changing else []
    throughout = _during(min(chapters, default=1), max(chapters, default=1)) if changing else {}
    with xml.element("attvalues"):
        for name in data:
            xml.leaf("attvalue", {"for": name, "value": getattr(record, name)} | throughout)
        for chapter in chapters:
            value = {"for": changing, "value": record.by_chapter[chapter]}
            xml.leaf("attvalue", value | _during(chapter, chapter))
    if chapters:
        with xml.element("spells"):
            for chapter in chapters:
                xml.leaf("spell", _during(chapter, chapter))


def _during(first: int, last: int) -> dict[str, str]:
    """Gephi's intervals include both ends and may not overlap, so each stops short of the next chapter."""
    return {"start": f"{first}.0", "end": f"{last}.999"}


def _looks(graph: Graph) -> dict[str, Look]:
    """Each node's colour, place and size, so that Gephi opens a drawing and not a cloud."""
    sizes, (across, up) = radii(graph, *RADII), LABEL_ROOM
    centres = places(graph, {id: (2 * size + across, 2 * size + up) for id, size in sizes.items()}, ASPECT)
    return {
        node.id: {
            "color": dict(zip("rgb", bytes.fromhex(colour(node.community)[1:]))),
            "position": {"x": round(centres[node.id].real), "y": round(centres[node.id].imag), "z": 0},
            "size": {"value": round(sizes[node.id], 1)},
        }
        for node in graph.nodes
    }
