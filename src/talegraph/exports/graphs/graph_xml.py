"""GEXF and GraphML. They are written as they are made, so a collection never has to fit in memory."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile
from xml.sax.saxutils import escape, quoteattr

from talegraph.exports.escaping import printable
from talegraph.exports.figures.drawing import colour, places, radii
from talegraph.exports.files import open_text
from talegraph.exports.graphs.records import Graph, Link, Node, columns, graphs, has_several_casts
from talegraph.exports.selection import Selection

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
# Version 1.2 is the one that both Gephi and NetworkX read.
GEXF = (
    '<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">'
)
TYPES = {str: "string", int: "long", bool: "boolean"}
NODE_DATA = {name: kind for name, kind in columns(Node).items() if name not in ("id", "name")}
LINK_DATA = {
    name: kind
    for name, kind in columns(Link).items()
    if name not in ("id", "source", "target", "label", "weight")
}
# NetworkX and Gephi read "start" and "end" as times.
RENAMED = {"start": "evidence_start", "end": "evidence_end"}
RADII = 4, 30
LABEL_ROOM = 60, 30  # around a node, across and up
ASPECT = 1.4


def _value(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else printable(str(value))


def _element(tag: str, attributes: dict[str, object], content: Iterable[str] = ()) -> str:
    opening = "".join(f" {name}={quoteattr(_value(value))}" for name, value in attributes.items())
    inside = "".join(content)
    return f"<{tag}{opening}>{inside}</{tag}>" if inside else f"<{tag}{opening}/>"


def write_gexf(selection: Selection, path: Path, dynamic: bool = False) -> None:
    mode = 'mode="dynamic" timeformat="double"' if dynamic else 'mode="static"'
    is_one_cast = not has_several_casts(selection)
    with open_text(path) as file, TemporaryFile("w+", encoding="utf-8", dir=path.parent) as edges:
        file.write(f"{DECLARATION}{GEXF}\n<meta><creator>talegraph</creator></meta>\n")
        file.write(f'<graph defaultedgetype="directed" {mode}>\n')
        file.write(_declared("node", "static", NODE_DATA) + _declared("edge", "static", LINK_DATA))
        if dynamic:
            file.write(_declared("node", "dynamic", {"presence": int}))
            file.write(_declared("edge", "dynamic", {"weight": float}))
        file.write("<nodes>\n")
        for graph in graphs(selection):
            looks = _looks(graph) if is_one_cast else {}
            file.writelines(_gexf_node(node, dynamic, looks.get(node.id, [])) for node in graph.nodes)
            edges.writelines(_gexf_edge(link, dynamic) for link in graph.links)
        file.write("</nodes>\n<edges>\n")
        edges.seek(0)
        shutil.copyfileobj(edges, file)
        file.write("</edges>\n</graph>\n</gexf>\n")


def write_dynamic_gexf(selection: Selection, path: Path) -> None:
    write_gexf(selection, path, dynamic=True)


def _declared(owner: str, mode: str, data: dict[str, type]) -> str:
    attributes = (
        _element(
            "attribute", {"id": name, "title": RENAMED.get(name, name), "type": TYPES.get(kind, "float")}
        )
        for name, kind in data.items()
    )
    return _element("attributes", {"class": owner, "mode": mode}, attributes) + "\n"


def _during(chapter: int) -> dict[str, object]:
    """Gephi's intervals include both ends and may not overlap, so each stops short of the next chapter."""
    return {"start": f"{chapter}.0", "end": f"{chapter}.999"}


def _gexf_content(record: Node | Link, data: dict[str, type], changing: str | None) -> list[str]:
    values = [_element("attvalue", {"for": name, "value": getattr(record, name)}) for name in data]
    if not changing:
        return [_element("attvalues", {}, values)]
    counts = sorted(record.by_chapter.items())
    values += [
        _element("attvalue", {"for": changing, "value": n, **_during(chapter)}) for chapter, n in counts
    ]
    spells = [_element("spell", _during(chapter)) for chapter, _ in counts]
    return [_element("attvalues", {}, values), _element("spells", {}, spells) if spells else ""]


def _looks(graph: Graph) -> dict[str, list[str]]:
    """Each node's colour, place and size, so that Gephi opens a drawing and not a cloud."""
    sizes, (across, up) = radii(graph, *RADII), LABEL_ROOM
    centres = places(graph, {id: (2 * size + across, 2 * size + up) for id, size in sizes.items()}, ASPECT)
    return {
        node.id: [
            _element("viz:color", dict(zip("rgb", bytes.fromhex(colour(node.community)[1:])))),
            _element(
                "viz:position", {"x": round(centres[node.id].real), "y": round(centres[node.id].imag), "z": 0}
            ),
            _element("viz:size", {"value": round(sizes[node.id], 1)}),
        ]
        for node in graph.nodes
    }


def _gexf_node(node: Node, dynamic: bool, look: list[str]) -> str:
    content = _gexf_content(node, NODE_DATA, "presence" if dynamic else None) + look
    return _element("node", {"id": node.id, "label": node.name}, content) + "\n"


def _gexf_edge(link: Link, dynamic: bool) -> str:
    # Gephi merges parallel edges unless their kinds differ.
    ends: dict[str, object] = {"id": link.id, "source": link.source, "target": link.target}
    attributes = ends | {"label": link.label, "kind": link.label, "weight": link.weight}
    return _element("edge", attributes, _gexf_content(link, LINK_DATA, "weight" if dynamic else None)) + "\n"


def write_graphml(selection: Selection, path: Path) -> None:
    node_data = {"name": str} | NODE_DATA
    link_data = {"label": str, "weight": int} | LINK_DATA
    with open_text(path) as file:
        file.write(f'{DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for owner, data in (("node", {"label": str} | node_data), ("edge", link_data)):
            for name, kind in data.items():
                key: dict[str, object] = {"id": f"{owner}_{name}", "for": owner}
                file.write(
                    _element("key", key | {"attr.name": RENAMED.get(name, name), "attr.type": TYPES[kind]})
                )
                file.write("\n")
        file.write('<graph edgedefault="directed">\n')
        for graph in graphs(selection):
            for node in graph.nodes:
                values = {"label": node.name} | {name: getattr(node, name) for name in node_data}
                file.write(_graphml_element("node", {"id": node.id}, values))
            for link in graph.links:
                ends: dict[str, object] = {"id": link.id, "source": link.source, "target": link.target}
                file.write(_graphml_element("edge", ends, {name: getattr(link, name) for name in link_data}))
        file.write("</graph>\n</graphml>\n")


def _graphml_element(tag: str, attributes: dict[str, object], values: dict) -> str:
    data = (
        _element("data", {"key": f"{tag}_{name}"}, [escape(_value(value))]) for name, value in values.items()
    )
    return _element(tag, attributes, data) + "\n"
