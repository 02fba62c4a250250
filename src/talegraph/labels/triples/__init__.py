"""Which events join two characters, and in which direction.

The source is the agent. The target is an object, a recipient, a companion, the object of a preposition, the
owner of a hand or a letter, or the hearer of a speech. A clause with one character, a reflexive, or two who
only act together ("Tom and Nora ran") gives no triple.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from talegraph.english.people.pronouns import INDEPENDENT_POSSESSIVES, is_reflexive
from talegraph.english.verbs.addressing import TAG_VERBS
from talegraph.labels.triples import phrases
from talegraph.labels.triples.idioms import idiom_of
from talegraph.labels.triples.referents import Party, Referents, unspoken_agents
from talegraph.labels.triples.speech_tags import hearer_of
from talegraph.labels.triples.through_words import errands, through
from talegraph.labels.uses import Use
from talegraph.records.cast import Cast
from talegraph.records.events import Event
from talegraph.records.reading import Tokens


class Triple(NamedTuple):
    source: str
    target: str
    event: int
    use: Use
    agent: Party  # has the source among its characters
    patient: Party  # and the target


def candidate_triples(
    tokens: Tokens, cast: Cast, referents: Referents, events: Iterable[tuple[int, Event]]
) -> list[Triple]:
    """All that the parse and the cast offer, however doubtful, for events with their numbers."""
    triples: list[Triple] = []

    @cache
    def people_in(sentence: int) -> int:
        found = filter(None, map(referents.get, range(*tokens.sentences[sentence])))
        return len({character for reference in found for character in reference.characters})

    for number, event in events:
        if not _may_reach_beyond(event) and people_in(event.sentence) < 2:
            continue
        agents = [token for role, token, _ in event.arguments if role == "agent"]
        patients = [token for role, token, _ in event.arguments if role == "patient"]
        sources = [Party.at(token, referents) for token in agents or patients if token in referents]
        is_active = bool(agents)
        if not agents and (unspoken := unspoken_agents(tokens, cast, referents, event)):
            sources, is_active = unspoken, True
        if sources:
            targets = list(_targets(tokens, cast, referents, event, active=is_active))
            found = _between(number, sources, targets) or _mutual(tokens, number, event, sources, is_active)
            triples += found
    return triples


def _may_reach_beyond(event: Event) -> bool:
    """Whether one of its two people could be outside its sentence."""
    return event.verb in TAG_VERBS or not (event.arguments and event.arguments[0].role == "agent")


def _between(event: int, sources: list[Party], targets: list[tuple[Party, Use]]) -> list[Triple]:
    acting = {character for agent in sources for character in agent.characters}
    triples: dict[tuple[str, str], Triple] = {}
    for (patient, use), agent in product(targets, sources):
        if acting.isdisjoint(patient.characters):
            for pair in product(agent.characters, patient.characters):
                triples.setdefault(pair, Triple(*pair, event, use, agent, patient))
    return list(triples.values())


def _mutual(tokens: Tokens, number: int, event: Event, sources: list[Party], active: bool) -> list[Triple]:
    couple = {character: agent for agent in sources for character in agent.characters}
    use = phrases.mutual(tokens, event, active=active) if len(couple) == 2 else None
    if use is None:
        return []
    return [
        Triple(one, other, number, use, couple[one], couple[other]) for one, other in permutations(couple)
    ]


def _targets(
    tokens: Tokens, cast: Cast, referents: Referents, event: Event, *, active: bool
) -> Iterator[tuple[Party, Use]]:
    """Idioms come first, then the arguments themselves: a pair keeps the first phrase that it is given."""
    if active and (idiom := idiom_of(tokens, referents, event)) and _is_person_meant(tokens, idiom[0]):
        yield Party.at(idiom[0], referents), idiom[1]
    phrase = phrases.active if active else phrases.agentless
    for argument in event.arguments:
        token = argument.token
        is_target = token in referents and phrases.is_target(argument) and _is_person_meant(tokens, token)
        if is_target and (use := phrase(tokens, event, argument)):
            yield Party.at(token, referents), use
    if not active:
        return
    for argument in event.arguments:
        if argument.role != "agent" and argument.token not in referents:
            for child in tokens.children[argument.token]:
                is_other = child in referents and not is_reflexive(tokens.lower[child])
                if is_other and (use := through(tokens, event, argument, child)):
                    yield Party.at(child, referents), use
    for token, use in errands(tokens, event):
        if token in referents and _is_person_meant(tokens, token):
            yield Party.at(token, referents), use
    if heard := hearer_of(tokens, cast, referents, event):
        yield heard


def _is_person_meant(tokens: Tokens, token: int) -> bool:
    """Not so in "dined at Nora's" and "took hers". Nor is "himself" anybody else."""
    word = tokens.lower[token]
    is_owner = word in INDEPENDENT_POSSESSIVES or any(tokens.tags[c] == "POS" for c in tokens.children[token])
    return not (is_owner or is_reflexive(word))
