"""The words for what an event does to one participant: "smile at", "pay a visit to", "be fond of".

Each function gives None where the event is no act towards that participant.
"""

from talegraph.english.grammar import prepositions
from talegraph.english.grammar.function_words import with_article
from talegraph.english.people.pronouns import RECIPROCAL_PRONOUNS, is_reflexive
from talegraph.english.verbs import meanings, syntax
from talegraph.english.wordnet.synsets import is_lemma, senses
from talegraph.events.kinds import is_person, preposition_of
from talegraph.labels.states import is_state
from talegraph.labels.uses import Use
from talegraph.records.events import Argument, Event
from talegraph.records.reading import Tokens

_ACTIONS = frozenset(
    {"noun.act", "noun.communication", "noun.feeling", "noun.event", "noun.cognition", "noun.state"}
)


def _join(*words: str) -> str:
    return " ".join(filter(None, words))


def is_target(argument: Argument) -> bool:
    if argument.preposition:
        return argument.preposition in prepositions.OF_PARTICIPANT and argument.role != "agent"
    return argument.role in ("patient", "recipient")


def active(tokens: Tokens, event: Event, target: Argument) -> Use | None:
    verb, preposition = _join(event.verb, event.particle), target.preposition
    roles = {role: token for role, token, _ in event.arguments}
    described = "attribute" in roles and tokens.tags[roles["attribute"]].startswith("JJ")
    adjective = tokens.lemmas[roles["attribute"]] if described else ""
    if verb == "be" or (verb in syntax.LINKING_A_STATE and adjective and preposition):
        return _state(tokens, event, adjective, target)
    if verb in meanings.SEEMING or _is_formula(tokens, event, target):
        return None
    if verb in meanings.LOOKING and preposition in prepositions.OF_SURROUNDINGS:
        return None  # "looked about her": she is the one who looks
    if verb == "fall" and preposition == "with" and "love" in tokens.lower[event.token : target.token]:
        return Use(event, "fall in love with")
    if verb in syntax.RAISING and not preposition and ("content" in roles or "attribute" in roles):
        return (
            Use(event, _join(verb, adjective)) if adjective and verb in syntax.RAISING_AN_ADJECTIVE else None
        )
    if "patient" in roles and target.role != "patient":
        return _with_object(tokens, event, roles["patient"], preposition)
    if verb in meanings.PRO_VERBS or (verb == "get" and not preposition):
        return None
    return Use(event, _join(verb, preposition))


def _is_formula(tokens: Tokens, event: Event, target: Argument) -> bool:
    """ "I assure you" and a parenthetic "I tell you" only add emphasis."""
    if tokens.lower[target.token] != "you" or event.verb != tokens.lower[event.token]:
        return False
    parenthetic = tokens.deprels[event.token] == "parataxis"
    return event.verb == "assure" or (parenthetic and event.verb in meanings.EMPHASISING)


def _state(tokens: Tokens, event: Event, adjective: str, target: Argument) -> Use | None:
    head = tokens.heads[event.token]
    state = "in love" if tokens.lower[head - 1 : head + 1] == ["in", "love"] else adjective
    phrase = _join("be", state, target.preposition)
    return Use(event, phrase) if is_state(phrase) and (state or head == target.token) else None


def _with_object(tokens: Tokens, event: Event, thing: int, preposition: str) -> Use | None:
    verb = _join(event.verb, event.particle)
    if preposition and _is_idiom(tokens, event, thing):
        return Use(event, _join(verb, tokens.lower[thing], preposition))
    if _names_the_action(tokens, event, thing):
        return Use(event, _join(verb, _noun_phrase(tokens, thing), preposition or "to"), tokens.lemmas[thing])
    if verb in meanings.PRO_VERBS and _join(verb, preposition) not in meanings.DOING_TO:
        return None
    if not preposition:
        return Use(event, f"{verb} something to" if event.verb in syntax.HANDING else verb)
    if is_reflexive(tokens.lower[thing]):
        return Use(event, _join(verb, "oneself", preposition))
    placeholder = "someone" if is_person(tokens, thing) else "something"
    return (
        None if preposition in prepositions.OF_LANDMARK else Use(event, _join(verb, placeholder, preposition))
    )


def _is_idiom(tokens: Tokens, event: Event, noun: int) -> bool:
    """Whether WordNet lists the verb and its object as one: "take care", "shake hands"."""
    return noun == event.token + 1 and is_lemma(f"{event.verb}_{tokens.lower[noun]}", "verb")


def _names_the_action(tokens: Tokens, event: Event, noun: int) -> bool:
    """As the object does in "paid a visit"."""
    if event.verb not in meanings.LIGHT or event.particle or tokens.supersenses[noun] not in _ACTIONS:
        return False
    return any(sense.uses for sense in senses(tokens.lemmas[noun], "verb"))


def _noun_phrase(tokens: Tokens, noun: int) -> str:
    word = tokens.lower[noun]
    if any(tokens.lemmas[child] == "a" for child in tokens.children[noun]):
        return with_article(word)
    return word


def through_object(tokens: Tokens, event: Event, noun: int, person: int) -> Use | None:
    """For the owner in "kissed her hand", and for the person in "had a talk with her"."""
    if tokens.deprels[person] == "nmod:poss":
        touched = (
            event.verb in meanings.TOUCHING and not event.particle and tokens.supersenses[noun] == "noun.body"
        )
        return Use(event, f"{event.verb} the {tokens.lemmas[noun]} of") if touched else None
    preposition = preposition_of(tokens, person)
    if preposition in prepositions.OF_PARTICIPANT and (
        _is_idiom(tokens, event, noun) or _names_the_action(tokens, event, noun)
    ):
        return _with_object(tokens, event, noun, preposition)
    return None


def agentless(tokens: Tokens, event: Event, target: Argument) -> Use | None:
    """With no agent, only a state links a passive's subject to anybody: "was married to"."""
    phrase = _join("be", tokens.lower[event.token], target.preposition)
    return Use(event, phrase) if is_state(phrase) else None


def mutual(tokens: Tokens, event: Event, *, active: bool) -> Use | None:
    """For "loved each other", and for "quarrelled" or "were married" said of two people."""
    verb = _join(event.verb, event.particle)
    if not active:
        alone = not any(argument.preposition == "to" for argument in event.arguments)
        return Use(event, verb) if alone and verb in meanings.MARRYING else None
    others = [argument for argument in event.arguments if is_target(argument)]
    for _, token, preposition in others:
        nearby = " ".join(tokens.lower[token - 1 : token + 2])
        if (
            verb != "be"
            and verb not in meanings.PRO_VERBS
            and any(each in nearby for each in RECIPROCAL_PRONOUNS)
        ):
            return Use(event, _join(verb, preposition))
    alone = all(each.preposition and each.preposition not in prepositions.OF_PARTNER for each in others)
    return Use(event, verb) if alone and verb in meanings.RECIPROCAL else None
