"""Which events join two characters, and in which direction.

The source is the agent. The target is an object, a recipient, a companion or the object of a preposition.
A clause with one character ("said Harry"), a reflexive, or two who only act together ("Tom and Nora ran")
gives no triple. Nor does one whose pronouns the cast could only guess at.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import prod
from typing import NamedTuple

from talegraph.english.people.pronouns import (
    INDEPENDENT_POSSESSIVES,
    is_reflexive,
)
from talegraph.labels import phrases
from talegraph.labels.uses import Use
from talegraph.records.cast import Cast, Reference
from talegraph.records.events import Event
from talegraph.records.reading import Tokens

LEAST_CONFIDENCE = 0.75  # that both ends are the right characters

Referents = dict[int, Reference]  # by token


class Triple(NamedTuple):
    source: str
    target: str
    event: int
    use: Use


def referents_of(tokens: Tokens, cast: Cast) -> Referents:
    """Each reference under its head word. The parser may take any word of a name for the head."""
    referents: Referents = {}
    for reference in cast.references:
        head = reference.head_token
        referents[head] = reference
        if reference.form == "name":
            for token in range(reference.start_token, reference.end_token):
                referents.setdefault(token, reference)
            above = tokens.heads[head]
            if tokens.deprels[head] in ("appos", "flat") and tokens.supersenses[above] == "noun.person":
                referents.setdefault(above, reference)  # "her brother Owen"
    return referents


def find_triples(
    tokens: Tokens, cast: Cast, events: Sequence[Event], least: float = LEAST_CONFIDENCE
) -> list[Triple]:
    referents = referents_of(tokens, cast)
    triples = []
    for index, event in enumerate(events):
        for role, token, _ in event.arguments:
            if token in referents and role in ("agent", "patient"):
                for (source, target), use in _pairs(tokens, referents, event, least).items():
                    triples.append(Triple(source, target, index, use))
                break
    return triples


def _pairs(tokens: Tokens, referents: Referents, event: Event, least: float) -> dict[tuple[str, str], Use]:
    """Each source and target of an event that has a character among its agents or patients."""
    agents = [token for role, token, _ in event.arguments if role == "agent"]
    sources = {}
    for token in agents or [token for role, token, _ in event.arguments if role == "patient"]:
        if token in referents:
            sources.update(dict.fromkeys(referents[token].characters, _confidence(referents[token])))
    if not sources:
        return {}
    pairs: dict[tuple[str, str], Use] = {}
    for token, use in _targets(tokens, referents, event, active=bool(agents)):
        other = referents[token]
        if (
            use is None
            or is_reflexive(tokens.lower[token])
            or not sources.keys().isdisjoint(other.characters)
        ):
            continue
        for source, confidence in sources.items():
            if confidence * _confidence(other) >= least:
                for target in other.characters:
                    pairs.setdefault((source, target), use)
    couple = len(sources) == 2 and not pairs and prod(sources.values()) >= least
    if couple and (mutual := phrases.mutual(tokens, event, active=bool(agents))):
        return dict.fromkeys(permutations(sources, 2), mutual)
    return pairs


def _confidence(reference: Reference) -> float:
    """That one of its characters is meant, which for "they" is likelier than that all are."""
    return reference.confidence ** (1 / max(len(reference.characters), 1))


def _targets(
    tokens: Tokens, referents: Referents, event: Event, *, active: bool
) -> Iterator[tuple[int, Use | None]]:
    for argument in event.arguments:
        token = argument.token
        if token not in referents:
            if active and argument.role == "patient":
                for child in tokens.children[token]:
                    if child in referents:
                        yield child, phrases.through_object(tokens, event, token, child)
        elif phrases.is_target(argument) and not _is_possession(tokens, token):
            phrase = phrases.active if active else phrases.agentless
            yield token, phrase(tokens, event, argument)


def _is_possession(tokens: Tokens, token: int) -> bool:
    """As in "dined at Nora's" and "took hers"."""
    pronoun = tokens.lower[token] in INDEPENDENT_POSSESSIVES
    return pronoun or any(tokens.tags[child] == "POS" for child in tokens.children[token])
