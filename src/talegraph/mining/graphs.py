"""A conceptual graph for each sentence (the paper's Figure 1).

Predicates and their roles come from the events. The words that describe a noun are its attributes, and a
noun that hangs from another by a preposition is linked by that preposition:

    health <-attribute- effect <-agent- include -patient-> problem -attribute-> hormonal
                          '-on-> human
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from talegraph.records.cast import Cast
from talegraph.records.events import Event
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import DEPRELS, UPOS

_DESCRIBING = frozenset({"amod", "compound", "nummod", "nmod:poss", "nmod:desc", "appos", "flat", "advmod"})
_LINKING = frozenset({"nmod", "nmod:unmarked", "obl", "obl:unmarked"})
_NAMING = frozenset({"flat", "compound", "nmod:desc"})
_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "NUM", "VERB", "X"})


@dataclass(frozen=True, slots=True)
class Concept:
    word: str  # a lemma, or a whole name
    status: str = ""  # for a predicate: asserted, negated, hypothetical or asked


@dataclass(frozen=True, slots=True)
class Link:
    head: int  # into the graph's concepts
    role: str  # an event's role, or "oblique" between two nouns
    dependant: int
    preposition: str = ""


@dataclass(frozen=True, slots=True)
class ConceptualGraph:
    start: int  # the sentence, in characters
    end: int
    concepts: tuple[Concept, ...]
    links: tuple[Link, ...]


class GraphTable(NamedTuple):
    """The graphs of a run of sentences as columns, which are far quicker to make than records."""

    start: list[int]  # for each sentence: its characters, and its first concept and first link
    end: list[int]
    first_concept: list[int]
    first_link: list[int]
    word: list[str]  # for each concept
    status: list[str]
    head: list[int]  # for each link, counted within its sentence
    role: list[str]
    dependant: list[int]
    preposition: list[str]


class _Arcs(NamedTuple):
    """Links between tokens."""

    head: np.ndarray
    role: list[str]
    dependant: np.ndarray
    preposition: list[str]


# A novel has 130,000 concepts and links, most of them alike.
_concept, _link = lru_cache(1 << 15)(Concept), lru_cache(1 << 15)(Link)


def character_names(cast: Cast) -> dict[int, str]:
    """The name for each token that heads a name or a pronoun of one character."""
    names = {character.id: character.name for character in cast.characters}
    return {
        reference.head_token: names[reference.characters[0]]
        for reference in cast.references
        if len(reference.characters) == 1 and reference.form != "description"
    }


def conceptual_graphs(
    tokens: Tokens, events: Sequence[Event], names: Mapping[int, str], sentences: range | None = None
) -> Iterator[ConceptualGraph]:
    """One graph for each sentence, or for each of `sentences`. A token in `names` stands for that name."""
    table = graph_table(tokens, events, names, sentences)
    concepts = tuple(map(_concept, table.word, table.status))
    links = tuple(map(_link, table.head, table.role, table.dependant, table.preposition))
    concept_runs = pairwise([*table.first_concept, len(concepts)])
    link_runs = pairwise([*table.first_link, len(links)])
    for start, end, concept_run, link_run in zip(table.start, table.end, concept_runs, link_runs):
        yield ConceptualGraph(start, end, concepts[slice(*concept_run)], links[slice(*link_run)])


def graph_table(
    tokens: Tokens, events: Sequence[Event], names: Mapping[int, str], sentences: range | None = None
) -> GraphTable:
    chosen = range(len(tokens.sentence_starts)) if sentences is None else sentences
    bounds = np.append(tokens.sentence_starts, len(tokens))[chosen.start : chosen.stop + 1]
    predicates = {event.token: event for event in events if event.sentence in chosen}
    content = _among(tokens.upos, UPOS, _CONTENT)
    content[list(names)] = True
    words = bounds[0] + np.flatnonzero(content[bounds[0] : bounds[-1]])
    is_predicate = np.zeros(len(tokens), bool)
    is_predicate[list(predicates)] = True
    proper = tokens.upos == UPOS.index("PROPN")
    is_name_part = _among(tokens.deprel, DEPRELS, _NAMING) & proper & proper[tokens.head]

    roles = _role_arcs(tokens, predicates)
    modifiers = _modifier_arcs(tokens, words, is_predicate, is_name_part, roles.dependant)
    heads, dependants = np.append(roles.head, modifiers.head), np.append(roles.dependant, modifiers.dependant)
    sentence_of = bounds.searchsorted(heads, "right") - 1
    order = sentence_of.argsort(kind="stable")

    is_node = is_predicate.copy()
    is_node[heads] = is_node[dependants] = True
    roots = words[tokens.head[words] == words]
    bare = np.diff(np.flatnonzero(is_node).searchsorted(bounds)) == 0
    is_node[roots[bare[bounds.searchsorted(roots, "right") - 1]]] = True
    nodes, number = np.flatnonzero(is_node), is_node.cumsum() - 1
    first_concept = nodes.searchsorted(bounds[:-1])

    long_names = {
        head: _name(tokens, head, is_name_part)
        for head in set(tokens.head[is_name_part].tolist()) - names.keys()
        if is_node[head]
    }
    verbs = {token: f"{event.verb} {event.particle}".strip() for token, event in predicates.items()}
    lemmas = np.array(tokens.strings, object)[tokens.lemma]
    statuses = {token: event.status for token, event in predicates.items()}
    return GraphTable(
        tokens.start[bounds[:-1]].tolist(),
        tokens.end[bounds[1:] - 1].tolist(),
        first_concept.tolist(),
        sentence_of[order].searchsorted(np.arange(len(bounds) - 1)).tolist(),
        _overlaid(lemmas, long_names | dict(names) | verbs)[nodes].tolist(),
        _overlaid(np.full(len(tokens), "", object), statuses)[nodes].tolist(),
        (number[heads] - first_concept[sentence_of])[order].tolist(),
        np.array(roles.role + modifiers.role, object)[order].tolist(),
        (number[dependants] - first_concept[sentence_of])[order].tolist(),
        np.array(roles.preposition + modifiers.preposition, object)[order].tolist(),
    )


def _overlaid(column: np.ndarray, values: Mapping[int, str]) -> np.ndarray:
    column[list(values)] = list(values.values())
    return column


def _among(codes: np.ndarray, tagset: Sequence[str], wanted: Container[str]) -> np.ndarray:
    return np.array([name in wanted for name in tagset])[codes]


def _role_arcs(tokens: Tokens, predicates: Mapping[int, Event]) -> _Arcs:
    lower = tokens.lower
    copulas = {tokens.heads[token]: token for token in predicates if tokens.deprels[token] == "cop"}
    arcs = [
        (head, role, copulas.get(token, token) if role == "content" else token, preposition)
        for head, event in predicates.items()
        for role, token, preposition in event.arguments
        if lower[token] != "never"  # the status says it
    ]
    heads, roles, dependants, prepositions = zip(*arcs) if arcs else ((), (), (), ())
    return _Arcs(np.array(heads, int), list(roles), np.array(dependants, int), list(prepositions))


def _modifier_arcs(
    tokens: Tokens,
    words: np.ndarray,
    is_predicate: np.ndarray,
    is_name_part: np.ndarray,
    arguments: np.ndarray,
) -> _Arcs:
    """Each conjunct modifies what the first of them does."""
    first = words.copy()
    while (later := (tokens.deprel[first] == DEPRELS.index("conj")) & (tokens.head[first] < first)).any():
        first[later] = tokens.head[first[later]]
    head = tokens.head[first]
    describing = _among(tokens.deprel[first], DEPRELS, _DESCRIBING)
    linking = _among(tokens.deprel[first], DEPRELS, _LINKING) & ~np.isin(words, arguments, kind="table")
    kept = (
        (describing | linking)
        & (head != first)
        & ~(is_predicate[head] | is_predicate[words] | is_name_part[words])
    )
    head = np.where(is_name_part[head], tokens.head[head], head)
    links = list(zip(linking[kept].tolist(), first[kept].tolist()))
    roles = ["oblique" if linked else "attribute" for linked, _ in links]
    return _Arcs(
        head[kept], roles, words[kept], [_case(tokens, noun) if linked else "" for linked, noun in links]
    )


def _case(tokens: Tokens, noun: int) -> str:
    return " ".join(
        [tokens.lower[child] for child in tokens.children[noun] if tokens.deprels[child] == "case"]
    )


def _name(tokens: Tokens, head: int, is_name_part: np.ndarray) -> str:
    parts = [head]
    for part in parts:
        parts += [child for child in tokens.children[part] if is_name_part[child]]
    return " ".join(tokens.lemmas[part] for part in sorted(parts))
