"""RDF in Turtle. An edge is a resource of its own, so that parallel edges stay apart and carry evidence."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from talegraph.exports.escaping import quoted
from talegraph.exports.fields import plot_fields, tie_fields
from talegraph.exports.files import open_text
from talegraph.exports.graphs.records import GraphEdge, GraphNode, graphs
from talegraph.exports.graphs.story import Cited
from talegraph.exports.selection import Selection

WORDNET = "http://purl.org/vocabularies/princeton/wn30/"
PREFIXES = """@prefix tale: <urn:talegraph:schema:> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


def write_turtle(selection: Selection, path: Path) -> None:
    with open_text(path) as file:
        file.write(PREFIXES)
        for graph in graphs(selection):
            # Ids are qualified by a document, so that exports of different books can share a triple store.
            scope = graph.nodes[0].document if graph.nodes else ""
            file.writelines(_character(node, scope) for node in graph.nodes)
            file.writelines(_edge(edge, scope) for edge in graph.edges)
            for number, tie in enumerate(graph.story.ties, 1):
                file.write(_cited("Tie", number, tie_fields(tie.record), tie, scope))
            for number, event in enumerate(graph.story.plot, 1):
                file.write(_cited("PlotEvent", number, plot_fields(event.record), event, scope))


def synset_iri(name: str) -> str:
    """
    >>> synset_iri("bring_up.v.02")
    '<http://purl.org/vocabularies/princeton/wn30/synset-bring_up-verb-2>'
    """
    word, pos, sense = name.rsplit(".", 2)
    return f"<{WORDNET}synset-{quote(word)}-{'verb' if pos == 'v' else 'noun'}-{int(sense)}>"


def _iri(kind: str, scope: str, id: str) -> str:
    return f"<urn:talegraph:{kind}:{quote(scope)}:{quote(id.removeprefix(f'{scope}#'))}>"


def _resource(iri: str, kind: str, properties: list[tuple[str, object]]) -> str:
    return (
        f"\n{iri} a tale:{kind}" + "".join(f" ;\n    {name} {value}" for name, value in properties) + " .\n"
    )


def _character(node: GraphNode, scope: str) -> str:
    properties: list[tuple[str, object]] = [
        ("rdfs:label", quoted(node.name)),
        *(("skos:altLabel", quoted(alias)) for alias in node.aliases.split("; ") if alias),
        ("tale:pronouns", quoted(node.pronouns)),
        ("tale:narrator", str(node.narrator).lower()),
        ("tale:mentions", node.mentions),
        ("tale:quotes", node.quotes),
        ("tale:document", quoted(node.document)),
        ("tale:pronounConfidence", node.pronoun_confidence),
        ("tale:pronounReason", quoted(node.pronoun_reason)),
        ("tale:generator", quoted(node.generator)),
    ]
    return _resource(_iri("character", scope, node.id), "Character", properties)


def _cited(kind: str, number: int, fields: dict[str, Any], cited: Cited, scope: str) -> str:
    """It has no `rdfs:label`, so a query for labelled edges finds only those."""
    properties: list[tuple[str, object]] = []
    for name, value in (fields | {"evidence": cited.sentence, "document": cited.document}).items():
        if value is not None and name in ("source", "target"):
            properties.append((f"tale:{name}", _iri("character", scope, value)))
        elif value is not None:
            properties.append((f"tale:{name}", quoted(value) if isinstance(value, str) else value))
    return _resource(_iri(kind.lower(), scope, str(number)), kind, properties)


def _edge(edge: GraphEdge, scope: str) -> str:
    properties: list[tuple[str, object]] = [
        ("tale:source", _iri("character", scope, edge.source)),
        ("tale:target", _iri("character", scope, edge.target)),
        ("rdfs:label", quoted(edge.label)),
        ("tale:weight", edge.weight),
        ("tale:asserted", edge.asserted),
        ("tale:supersense", quoted(edge.supersense)),
        *(("tale:verb", quoted(verb)) for verb in edge.verbs.split("; ")),
        ("tale:evidence", quoted(edge.evidence)),
        ("tale:document", quoted(edge.document)),
        ("tale:start", edge.start),
        ("tale:end", edge.end),
        ("tale:significance", edge.significance),
    ]
    if edge.synset:
        properties += [("tale:synset", synset_iri(edge.synset)), ("tale:synsetName", quoted(edge.synset))]
    return _resource(_iri("edge", scope, edge.id), "Edge", properties)
