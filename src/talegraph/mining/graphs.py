"""A conceptual graph for each sentence (the paper's Figure 1).

Predicates and their roles come from the events. The words that describe a noun are its attributes, and a
noun that hangs from another by a preposition is linked by that preposition:

    health <-attribute- effect <-agent- include -patient-> problem -attribute-> hormonal
                          '-on-> human
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from talegraph.records.cast import Cast
from talegraph.records.events import Event
from talegraph.records.reading import Tokens

_DESCRIBING = frozenset({"amod", "compound", "nummod", "nmod:poss", "nmod:desc", "appos", "flat", "advmod"})
_LINKING = frozenset({"nmod", "nmod:unmarked", "obl", "obl:unmarked"})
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


class _Arc(NamedTuple):
    head: int  # tokens
    role: str
    dependant: int
    preposition: str = ""


def character_names(cast: Cast) -> dict[int, str]:
    """The name for each token that heads a name or a pronoun of one character."""
    names = {character.id: character.name for character in cast.characters}
    return {
        reference.head_token: names[reference.characters[0]]
        for reference in cast.references
        if len(reference.characters) == 1 and reference.form != "description"
    }


def conceptual_graphs(
    tokens: Tokens, events: Sequence[Event], names: Mapping[int, str]
) -> Iterator[ConceptualGraph]:
    """One graph for each sentence. A token in `names` stands for that name."""
    by_sentence: dict[int, dict[int, Event]] = defaultdict(dict)
    for event in events:
        by_sentence[event.sentence][event.token] = event
    for sentence, (start, end) in enumerate(tokens.sentences):
        predicates = by_sentence[sentence]
        arcs = [
            *_role_arcs(tokens, predicates),
            *_modifier_arcs(tokens, range(start, end), predicates, names),
        ]
        linked = {token for arc in arcs for token in (arc.head, arc.dependant)}
        roots = {token for token in range(start, end) if tokens.heads[token] == token}
        nodes = sorted(linked | predicates.keys() | {root for root in roots if tokens.pos[root] in _CONTENT})
        number = {token: position for position, token in enumerate(nodes)}
        yield ConceptualGraph(
            *tokens.span(start, end),
            tuple(_concept(tokens, token, predicates.get(token), names) for token in nodes),
            tuple(Link(number[arc.head], arc.role, number[arc.dependant], arc.preposition) for arc in arcs),
        )


def _role_arcs(tokens: Tokens, predicates: Mapping[int, Event]) -> Iterator[_Arc]:
    copulas = {tokens.heads[token]: token for token in predicates if tokens.deprels[token] == "cop"}
    for event in predicates.values():
        for role, token, preposition in event.arguments:
            yield _Arc(
                event.token, role, copulas.get(token, token) if role == "content" else token, preposition
            )


def _modifier_arcs(
    tokens: Tokens, sentence: range, predicates: Mapping[int, Event], names: Mapping[int, str]
) -> Iterator[_Arc]:
    heads, deprels, pos = tokens.heads, tokens.deprels, tokens.pos
    arguments = {argument.token for event in predicates.values() for argument in event.arguments}
    for token in sentence:
        if token in predicates or (pos[token] not in _CONTENT and token not in names):
            continue
        first = token
        while deprels[first] == "conj" and heads[first] < first:
            first = heads[first]
        head, deprel = heads[first], deprels[first]
        if head in predicates or head == first or _is_name_part(tokens, token):
            continue
        if _is_name_part(tokens, head):
            head = heads[head]
        if deprel in _DESCRIBING:
            yield _Arc(head, "attribute", token)
        elif deprel in _LINKING and token not in arguments:
            cases = [tokens.lower[child] for child in tokens.children[first] if deprels[child] == "case"]
            yield _Arc(head, "oblique", token, " ".join(cases))


def _is_name_part(tokens: Tokens, token: int) -> bool:
    named = tokens.pos[token] == tokens.pos[tokens.heads[token]] == "PROPN"
    return named and tokens.deprels[token] in ("flat", "compound", "nmod:desc")


def _concept(tokens: Tokens, token: int, event: Event | None, names: Mapping[int, str]) -> Concept:
    if event:
        return Concept(f"{event.verb} {event.particle}".strip(), event.status)
    if token in names:
        return Concept(names[token])
    parts = [token]
    for part in parts:
        parts += [child for child in tokens.children[part] if _is_name_part(tokens, child)]
    return Concept(" ".join(tokens.lemmas[part] for part in sorted(parts)))
