"""A conceptual graph for each sentence (the paper's Figure 1).

Predicates and their roles come from the events. The words that describe a noun are its attributes, and a
noun that hangs from another by a preposition is linked by that preposition:

    health <-attribute- effect <-agent- include -patient-> problem -attribute-> hormonal
                          '-on-> human
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from talegraph.records.cast import Cast
from talegraph.records.events import Event
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import UPOS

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


_Arc = tuple[int, str, int, str]  # a link between tokens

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
    by_sentence: dict[int, dict[int, Event]] = defaultdict(dict)
    for event in events:
        by_sentence[event.sentence][event.token] = event
    lemmas, pos = tokens.lemmas, tokens.pos
    content = np.isin(tokens.upos, [UPOS.index(name) for name in _CONTENT])
    content[list(names)] = True
    candidates = np.split(
        np.flatnonzero(content), np.flatnonzero(content).searchsorted(tokens.sentence_starts[1:])
    )
    for sentence in range(len(tokens.sentences)) if sentences is None else sentences:
        predicates, words = by_sentence[sentence], candidates[sentence].tolist()
        arcs = _role_arcs(tokens, predicates)
        arcs += _modifier_arcs(tokens, words, predicates, {arc[2] for arc in arcs})
        linked = {*[arc[0] for arc in arcs], *[arc[2] for arc in arcs], *predicates}
        nodes = sorted(linked or [token for token in words if tokens.heads[token] == token])
        number = dict(zip(nodes, range(len(nodes))))
        concepts = [
            _concept(f"{own.verb} {own.particle}".strip(), own.status)
            if (own := predicates.get(token))
            else _concept(
                names.get(token) or (_name(tokens, token) if pos[token] == "PROPN" else lemmas[token])
            )
            for token in nodes
        ]
        links = [
            _link(number[head], role, number[other], preposition) for head, role, other, preposition in arcs
        ]
        yield ConceptualGraph(*tokens.span(*tokens.sentences[sentence]), tuple(concepts), tuple(links))


def _role_arcs(tokens: Tokens, predicates: Mapping[int, Event]) -> list[_Arc]:
    copulas = {tokens.heads[token]: token for token in predicates if tokens.deprels[token] == "cop"}
    return [
        (event.token, role, copulas.get(token, token) if role == "content" else token, preposition)
        for event in predicates.values()
        for role, token, preposition in event.arguments
        if tokens.lower[token] != "never"  # the status says it
    ]


def _modifier_arcs(
    tokens: Tokens, words: Sequence[int], predicates: Mapping[int, Event], arguments: set[int]
) -> Iterator[_Arc]:
    heads, deprels = tokens.heads, tokens.deprels
    for token in words:
        first = token
        while deprels[first] == "conj" and heads[first] < first:
            first = heads[first]
        head, deprel = heads[first], deprels[first]
        if head in predicates or token in predicates or head == first or _is_name_part(tokens, token):
            continue
        if _is_name_part(tokens, head):
            head = heads[head]
        if deprel in _DESCRIBING:
            yield head, "attribute", token, ""
        elif deprel in _LINKING and token not in arguments:
            cases = [tokens.lower[child] for child in tokens.children[first] if deprels[child] == "case"]
            yield head, "oblique", token, " ".join(cases)


def _is_name_part(tokens: Tokens, token: int) -> bool:
    return (
        tokens.deprels[token] in _NAMING and tokens.pos[token] == tokens.pos[tokens.heads[token]] == "PROPN"
    )


def _name(tokens: Tokens, head: int) -> str:
    parts = [head]
    for part in parts:
        parts += [child for child in tokens.children[part] if _is_name_part(tokens, child)]
    return " ".join(tokens.lemmas[part] for part in sorted(parts))
