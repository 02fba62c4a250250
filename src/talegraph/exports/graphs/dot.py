"""DOT, for Graphviz."""

from math import log
from pathlib import Path

from talegraph.exports.escaping import quoted
from talegraph.exports.files import open_text
from talegraph.exports.graphs.records import graphs, is_directed
from talegraph.exports.selection import Selection

LONGEST_STRING = 2_000  # Graphviz refuses very long strings
OPENING = """digraph cast {
  graph [overlap=false, outputorder=edgesfirst];
  node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica];
  edge [color=gray50, fontname=Helvetica, fontsize=10];
"""


def _shown(text: str) -> str:
    """Graphviz reads `&lt;` and its like in labels."""
    return quoted(text.replace("&", "&amp;"))


def _long(text: str) -> str:
    return _shown(text[:LONGEST_STRING])


def write_dot(selection: Selection, path: Path) -> None:
    with open_text(path) as file:
        file.write(OPENING if is_directed(selection) else f"{OPENING}  edge [dir=none];\n")
        for graph in graphs(selection):
            for node in graph.nodes:
                file.write(
                    f"  {quoted(node.id)} [label={_shown(node.name)}, mentions={node.mentions},"
                    f" ties={_long(node.ties)}, plot={_long(node.plot)},"
                    f" generator={quoted(node.generator)}];\n"
                )
            for edge in graph.edges:
                file.write(
                    f"  {quoted(edge.source)} -> {quoted(edge.target)} [label={_shown(edge.label)},"
                    f" weight={edge.weight}, penwidth={1 + log(edge.weight):.2f},"
                    f" tie={_shown(edge.tie)}, tone={_shown(edge.tone)}, plot={_shown(edge.plot)},"
                    f" reviewer={_shown(edge.reviewer)}, tooltip={_long(edge.evidence)}];\n"
                )
        file.write("}\n")
