"""Conceptual graphs in and out as PENMAN. The paper's graphs are a special case of AMR.

Coming in, ARG0 is the agent and ARG1 the patient, `and` is spread over its operands, a name replaces its
type, and `:domain` becomes "be". Going out, roles keep our names, which are read back as they are.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import penman
from penman import constant
from penman.models.amr import model as amr_model

from talegraph.mining.graphs.conceptual import Concept, ConceptualGraph, Link
from talegraph.records.events import ROLES

_ROLES = {f":{role}": role for role in ROLES} | {
    ":ARG0": "agent",
    ":ARG1": "patient",
    ":ARG2": "recipient",
    ":beneficiary": "recipient",
    ":accompanier": "companion",
    ":location": "place",
    ":destination": "place",
    ":source": "place",
    ":mod": "attribute",
    ":poss": "attribute",
}
_JOINING = ("and", "or", "multi-sentence")
_OPERANDS = (":op", ":snt")
_SENSE = re.compile(r"-\d\d$")


def graph_from_penman(block: str) -> ConceptualGraph:
    amr = penman.decode(block, model=amr_model)
    values: dict[str, dict[str, str]] = defaultdict(dict)
    for source, role, value in amr.attributes():
        values[source][role] = _unquoted(value)
    kinds = {variable: _unquoted(kind) for variable, _, kind in amr.instances()}
    names = {edge.source: edge.target for edge in amr.edges(role=":name")}
    hidden = {variable for variable, _, kind in amr.instances() if kind in _JOINING}
    variables = [variable for variable in kinds if variable not in hidden and variable not in names.values()]
    concepts = [_concept(kinds[each], values[each], values[names.get(each, "")]) for each in variables]
    number = {variable: position for position, variable in enumerate(variables)}

    def operands(variable: str, within: tuple[str, ...] = ()) -> list[int]:
        if variable not in hidden or variable in within:
            return [number[variable]] if variable in number else []
        parts = [edge.target for edge in amr.edges(source=variable) if edge.role.startswith(_OPERANDS)]
        return [found for part in parts for found in operands(part, (*within, variable))]

    links = []
    for source, role, target in amr.edges():
        if source in hidden and role.startswith(_OPERANDS):
            continue
        name, _, preposition = role.partition("_")
        for head, dependant in product(operands(source), operands(target)):
            if role == ":domain":
                copula = len(concepts)
                concepts.append(Concept("be", _status(values[source])))
                links += [Link(copula, "agent", dependant), Link(copula, "attribute", head)]
            else:
                links.append(
                    Link(head, _ROLES.get(name, "oblique"), dependant, preposition.replace("_", " "))
                )
    return ConceptualGraph(0, 0, tuple(concepts), tuple(links))


def _unquoted(atom: object) -> str:
    return str(constant.evaluate(atom)) if isinstance(atom, str) and atom.startswith('"') else str(atom or "")


def _concept(kind: str, values: dict[str, str], name: dict[str, str]) -> Concept:
    if parts := [part for role, part in name.items() if role.startswith(":op")]:
        return Concept(" ".join(parts))
    if ":status" in values:
        return Concept(kind, values[":status"])
    if _SENSE.search(kind):
        return Concept(_SENSE.sub("", kind).replace("-", " "), _status(values))
    return Concept(kind)


def _status(values: dict[str, str]) -> str:
    if values.get(":polarity") == "-":
        return "negated"
    return {"imperative": "hypothetical", "interrogative": "asked"}.get(values.get(":mode", ""), "asserted")


def to_penman(graph: ConceptualGraph, sentence: str, name: str) -> str:
    """One PENMAN graph. Unless the sentence's graph is connected, its parts hang from `multi-sentence`."""
    triples = []
    for position, concept in enumerate(graph.concepts):
        plain = concept.word.isalpha() and concept.word not in _JOINING
        triples.append((f"c{position}", ":instance", concept.word if plain else constant.quote(concept.word)))
        if concept.status:
            triples.append((f"c{position}", ":status", concept.status))
    for link in graph.links:
        role = "_".join([link.role, *re.findall(r"[^\W_]+", link.preposition)])
        triples.append((f"c{link.head}", f":{role}", f"c{link.dependant}"))
    tops = [f"c{top}" for top in _tops(graph)]
    if len(tops) != 1:
        parts = [("s", f":snt{number}", top) for number, top in enumerate(tops, 1)]
        triples, tops = [("s", ":instance", "multi-sentence"), *parts, *triples], ["s"]
    metadata = {"id": "_".join(name.split()), "snt": " ".join(sentence.replace("::", ": :").split())}
    return penman.encode(penman.Graph(list(dict.fromkeys(triples)), top=tops[0], metadata=metadata))


def _tops(graph: ConceptualGraph) -> Iterator[int]:
    """One concept of each connected part, if possible one that nothing points at."""
    neighbours = defaultdict(list)
    for link in graph.links:
        neighbours[link.head].append(link.dependant)
        neighbours[link.dependant].append(link.head)
    governed, reached = {link.dependant for link in graph.links}, set()
    for top in sorted(range(len(graph.concepts)), key=governed.__contains__):
        if top not in reached:
            yield top
            waiting = [top]
            while waiting:
                reached.add(concept := waiting.pop())
                waiting += [other for other in neighbours[concept] if other not in reached]
