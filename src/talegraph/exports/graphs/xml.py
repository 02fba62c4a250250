"""What GEXF and GraphML share. Both are written as they are made, so a collection need not fit in memory."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from lxml import etree

from talegraph.exports.escaping import printable
from talegraph.exports.graphs.records import GraphEdge, GraphNode, columns

TYPES = {str: "string", int: "long", float: "double", bool: "boolean"}
NODE_DATA = {name: kind for name, kind in columns(GraphNode).items() if name not in ("id", "name")}
EDGE_DATA = {
    name: kind
    for name, kind in columns(GraphEdge).items()
    if name not in ("id", "source", "target", "label", "weight")
}
# NetworkX and Gephi read "start" and "end" as times.
RENAMED = {"start": "evidence_start", "end": "evidence_end"}


class XmlWriter:
    """Elements in one default namespace. A tag in another is written as `{namespace}tag`."""

    def __init__(self, stream: etree.xmlfile, namespace: str) -> None:
        self._stream, self._namespace = stream, namespace

    def element(self, tag: str, attributes: Mapping[str, object] = {}) -> etree.xmlfile:
        """A context in which the element's content is written."""
        name = tag if tag.startswith("{") else f"{{{self._namespace}}}{tag}"
        return self._stream.element(name, {key: _text(value) for key, value in attributes.items()})

    @contextmanager
    def line(self, tag: str, attributes: Mapping[str, object] = {}) -> Iterator[None]:
        """An element that starts a line."""
        self._stream.write("\n")
        with self.element(tag, attributes):
            yield

    def leaf(self, tag: str, attributes: Mapping[str, object], content: object = "") -> None:
        with self.element(tag, attributes):
            self._stream.write(_text(content))


@contextmanager
def writing_xml(
    path: Path, root: str, namespaces: dict[str | None, str], **attributes: str
) -> Iterator[XmlWriter]:
    with path.open("wb") as file, etree.xmlfile(file, encoding="UTF-8") as stream:
        stream.write_declaration()
        with stream.element(f"{{{namespaces[None]}}}{root}", attributes, namespaces):
            yield XmlWriter(stream, namespaces[None])


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else printable(str(value))
