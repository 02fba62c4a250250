"""Targets that hang from another word of the clause: "took her hand", "had a talk with her"."""

from collections.abc import Iterator

from talegraph.english.grammar import prepositions, tags
from talegraph.english.people.pronouns import is_reflexive
from talegraph.english.verbs import meanings, syntax
from talegraph.events.kinds import preposition_of
from talegraph.labels.triples import phrases, wording
from talegraph.labels.triples.wording import join
from talegraph.labels.uses import Use
from talegraph.records.events import Argument, Event
from talegraph.records.reading import Tokens


def through(tokens: Tokens, event: Event, argument: Argument, person: int) -> Use | None:
    """For a person who depends on one of the event's arguments."""
    if tokens.deprels[person] == "nmod:poss":
        return _owner(tokens, event, argument)
    word, preposition = argument.token, preposition_of(tokens, person)
    if preposition not in prepositions.OF_PARTICIPANT or person < word:
        return None
    if argument.role == "patient":
        is_message = (
            tokens.supersenses[word] == "noun.communication" and preposition in prepositions.OF_MESSAGE
        )
        if is_message or wording.is_part_of_verb(tokens, event, word):
            use = phrases.with_object(tokens, event, word, preposition)
            return use and use._replace(construction="after object")
    elif argument.role in ("attribute", "content") and event.verb in syntax.LINKING_A_STATE - {"be"}:
        return (
            phrases.attitude(event, tokens.lower[word], preposition)
            if tokens.tags[word] in tags.ADJECTIVAL
            else None
        )
    elif argument.preposition and word == event.token + 2 and event.verb != "be":
        idiom = wording.idiom_between(tokens, event, person)  # "fell in love with"
        return Use(event, join(event.verb, idiom, preposition), "idiom") if idiom else None
    return None


def _owner(tokens: Tokens, event: Event, argument: Argument) -> Use | None:
    """Of a part of the body, or of something said or felt. To kick somebody's gate is nothing to them."""
    role, noun, preposition = argument
    supersense = tokens.supersenses[noun]
    is_personal = supersense == "noun.body" or tokens.lemmas[noun] in meanings.PERSONAL_THINGS
    if (
        event.verb in meanings.UNTELLING and (event.verb != "get" or not preposition)
    ) or not phrases.is_target(argument):
        return None
    if not (is_personal or (supersense == "noun.communication" and role == "patient")):
        return None
    things = [each.token for each in event.arguments if each.role == "patient" and each is not argument]
    if not preposition or not things:
        thing = ""
    elif tokens.supersenses[things[0]] == "noun.body":
        thing = wording.noun_phrase(tokens, things[0])
    else:
        thing = "oneself" if is_reflexive(tokens.lower[things[0]]) else "something"
    phrase = join(wording.verb_of(tokens, event), thing, preposition, "the", tokens.lower[noun], "of")
    return Use(event, phrase, "owner")


def errands(tokens: Tokens, event: Event) -> Iterator[tuple[int, Use]]:
    """The object in "went to see her": the going is a fact, and is for her sake."""
    if tokens.supersenses[event.token] != "verb.motion":
        return
    for verb in tokens.children[event.token]:
        if tokens.lower[verb] in meanings.VISITING and tokens.lower[verb - 1] == "to":
            below = {tokens.deprels[child]: child for child in tokens.children[verb]}
            if "obj" in below and "xcomp" not in below and all(a.role != "patient" for a in event.arguments):
                yield below["obj"], Use(event, join(event.verb, "to", tokens.lower[verb]), "errand")
