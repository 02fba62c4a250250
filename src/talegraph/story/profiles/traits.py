"""The words for what each character does, what is done to them and how they are described."""

from collections import defaultdict
from collections.abc import Iterator

from talegraph.english.grammar.function_words import (
    UNTELLING_ADJECTIVES,
)
from talegraph.english.people.looks import WHEREABOUTS
from talegraph.english.people.nouns import VAGUE_NOUNS
from talegraph.english.people.pronouns import (
    is_reflexive,
)
from talegraph.english.verbs import meanings, syntax
from talegraph.records.cast import SURE
from talegraph.records.events import ASSERTED, NEGATED, Event
from talegraph.story.interactions import Trait
from talegraph.story.lookup import Lookup

_EMPTY_DESCRIPTIONS = VAGUE_NOUNS - {"friend"} | UNTELLING_ADJECTIVES | WHEREABOUTS
_PARTICIPANTS = frozenset({"agent", "patient", "recipient"})

Found = tuple[str, str, str, int, bool]  # a character, a kind of trait, a word, its token, and if asserted


def traits_by_character(lookup: Lookup) -> dict[str, list[Trait]]:
    found = defaultdict(list)
    for character, kind, word, token, asserted in find_traits(lookup, asserted_only=False):
        found[character].append(Trait(kind, word, asserted, *lookup.place(token)))
    return found


def find_traits(lookup: Lookup, *, asserted_only: bool) -> Iterator[Found]:
    people, confidence = lookup.people, lookup.confidence
    for event in lookup.analysis.events:
        asserted = event.status == ASSERTED
        if asserted or not asserted_only:
            for role, participant, _ in event.arguments:
                if role in _PARTICIPANTS and participant in people and confidence.get(participant, 1) >= SURE:
                    traits = _traits_of(lookup, event, role, participant)
                    for character in people[participant]:
                        for kind, word, token in traits:
                            yield character, kind, word, token, asserted
    yield from _epithets(lookup)


def _traits_of(lookup: Lookup, event: Event, role: str, participant: int) -> list[tuple[str, str, int]]:
    if role == "agent" and event.verb in syntax.LINKING and (attributes := _attributes(lookup, event)):
        return [("described_as", _whole_word(lookup, token), token) for token in attributes]
    verb = f"{event.verb} {event.particle}" if event.particle else event.verb
    if verb in meanings.UNTELLING:
        return []
    if role == "agent":
        return [("does", verb, event.token)]
    return [] if is_reflexive(lookup.tokens.lower[participant]) else [("undergoes", verb, event.token)]


def _epithets(lookup: Lookup) -> Iterator[Found]:
    """The "brave" of "brave Ada", and the "sailor" of "Ada, the sailor"."""
    tokens = lookup.tokens
    for reference in lookup.analysis.cast.references:
        if reference.form != "pronoun" and len(reference.characters) == 1 and reference.confidence >= SURE:
            for child in tokens.children[reference.head_token]:
                if tokens.deprels[child] in ("amod", "appos") and _describes(lookup, child):
                    yield reference.characters[0], "described_as", _whole_word(lookup, child), child, True


def _attributes(lookup: Lookup, event: Event) -> list[int]:
    """The "clever" and the "girl" of "was a clever girl", where they say something."""
    tokens = lookup.tokens
    heads = [a.token for a in event.arguments if a.role == "attribute" and not a.preposition]
    adjectives = [
        child for head in heads for child in tokens.children[head] if tokens.deprels[child] == "amod"
    ]
    return [token for token in heads + adjectives if event.status != NEGATED and _describes(lookup, token)]


def _whole_word(lookup: Lookup, token: int) -> str:
    """The "blue-eyed" of which "eyed" is the head."""
    words, first = lookup.tokens.lower, token
    while first > 1 and words[first - 1] == "-":
        first -= 2
    return "".join(words[first : token + 1])


def _describes(lookup: Lookup, token: int) -> bool:
    tokens = lookup.tokens
    is_kind = tokens.pos[token] == "NOUN" and tokens.supersenses[token] in ("noun.person", "noun.animal")
    fits = is_kind or tokens.pos[token] == "ADJ"
    return fits and tokens.lower[token] not in _EMPTY_DESCRIPTIONS and not lookup.named(token)
