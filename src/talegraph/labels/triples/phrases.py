"""The words for what an event does to one participant: "smile at", "pay a visit to", "get even with".

A phrase keeps whatever its sense depends on, so that it can stand between the two names. Each function gives
None where the event is no act towards that participant.
"""

from talegraph.english.grammar import prepositions
from talegraph.english.people.pronouns import RECIPROCAL_PRONOUNS, is_reflexive
from talegraph.english.verbs import meanings, syntax
from talegraph.english.verbs.states import STATES
from talegraph.events.kinds import is_person
from talegraph.labels.triples import wording
from talegraph.labels.triples.wording import join
from talegraph.labels.uses import Use
from talegraph.records.events import Argument, Event
from talegraph.records.reading import Tokens

_ADJECTIVE_REACH = 5  # tokens, as in "kind to her poor old father"


def is_target(argument: Argument) -> bool:
    if argument.preposition:
        return argument.preposition in prepositions.OF_PARTICIPANT and argument.role != "agent"
    return argument.role in ("patient", "recipient")


def active(tokens: Tokens, event: Event, target: Argument) -> Use | None:
    verb, preposition = wording.verb_of(tokens, event), target.preposition
    roles = {role: token for role, token, _ in event.arguments}
    adjective = wording.adjective_of(tokens, roles.get("attribute"))
    if event.verb == "be" or (event.verb in syntax.LINKING_A_STATE and adjective and preposition):
        return _state(tokens, event, adjective, target)
    if event.verb in meanings.SEEMING or _is_formula(tokens, event, target):
        return None
    if event.verb in meanings.LOOKING and preposition in prepositions.OF_SURROUNDINGS:
        return None  # "looked about her": she is the one who looks
    thing = roles.get("patient")
    if thing is not None and (target.role != "patient" or _is_second_object(tokens, thing, target.token)):
        return with_object(tokens, event, thing, preposition)
    if not preposition:
        return _to_object(tokens, event, roles, target.token)
    if event.verb in meanings.PRO_VERBS and verb == event.verb:
        return None
    idiom = wording.idiom_between(tokens, event, target.token)
    return Use(event, join(verb, idiom, preposition), "idiom" if idiom else "preposition")


def _is_second_object(tokens: Tokens, thing: int, first: int) -> bool:
    """The parser can take both for direct objects in "shot him a look"."""
    return first < thing and tokens.deprels[thing] == "obj" and not is_person(tokens, thing)


def _to_object(tokens: Tokens, event: Event, roles: dict[str, int], target: int) -> Use | None:
    """For "kissed her", and for "drove her mad", "let her go" or "took her to task"."""
    verb, attribute, content = wording.verb_of(tokens, event), roles.get("attribute"), roles.get("content")
    if adjective := wording.adjective_of(tokens, attribute):
        is_deed = verb not in syntax.RAISING or verb in syntax.JUDGING_OR_CAUSING
        is_needed = event.verb in meanings.IDIOMATIC or verb in syntax.RAISING
        return Use(event, join(verb, adjective if is_needed else ""), "attribute") if is_deed else None
    if verb in syntax.RAISING and (attribute or content):
        if verb in syntax.FINDING and content:
            return Use(event, verb, "cause") if tokens.tags[content] == "VBG" else None
        caused = wording.caused_deed(tokens, content) if content and verb in syntax.CAUSING else ""
        return Use(event, join(verb, caused), "cause") if caused else None
    if verb == "ask" and content and tokens.lemmas[content] in meanings.MARRYING and _is_own(tokens, content):
        return Use(event, "ask to marry", "cause")
    if attribute and event.verb in meanings.NAMING:
        return Use(event, join(verb, "something"), "attribute")
    if idiom := wording.idiom_after(tokens, event, target):
        return Use(event, join(verb, idiom), "idiom")
    if verb in meanings.PRO_VERBS or verb in meanings.TAKING_NO_PERSON or verb == "get":
        return None
    if verb == "write":
        return Use(event, "write to")
    is_given = verb in syntax.HANDING and tokens.deprels[target] == "iobj" and not content
    return Use(event, join(verb, "something to" if is_given else ""))


def _is_own(tokens: Tokens, verb: int) -> bool:
    """Whether a pronoun follows, as in "asked her to marry him", and not a third person's name."""
    return tokens.tags[verb + 1 : verb + 2] == ["PRP"]


def _is_formula(tokens: Tokens, event: Event, target: Argument) -> bool:
    """ "I assure you" and a parenthetic "I tell you" only add emphasis."""
    if tokens.lower[target.token] != "you" or event.verb != tokens.lower[event.token]:
        return False
    is_set_off = tokens.pos[target.token + 1 : target.token + 2] == ["PUNCT"]
    parenthetic = is_set_off or tokens.deprels[event.token] == "parataxis"
    return event.verb == "assure" or (parenthetic and event.verb in meanings.EMPHASISING)


def _state(tokens: Tokens, event: Event, adjective: str, target: Argument) -> Use | None:
    head = tokens.heads[event.token]
    state = "in love" if tokens.lower[head - 1 : head + 1] == ["in", "love"] else adjective
    phrase = join("be", state, target.preposition)
    if phrase in STATES and event.verb not in meanings.OF_IMPRESSION:
        return Use(event, phrase, "state") if state or head == target.token else None
    follows = adjective in tokens.lower[max(target.token - _ADJECTIVE_REACH, 0) : target.token - 1]
    return attitude(event, adjective, target.preposition) if adjective and follows else None


def attitude(event: Event, adjective: str, preposition: str) -> Use | None:
    """For "was fond of" and "grew fond of". "Got even with" and "felt married to" keep their verbs."""
    if preposition not in prepositions.OF_ATTITUDE:
        return None
    if event.verb == "get" or event.verb in meanings.OF_IMPRESSION:
        return Use(event, join(event.verb, adjective, preposition), "idiom")
    return Use(event, join("be", adjective, preposition), "state")


def with_object(tokens: Tokens, event: Event, thing: int, preposition: str) -> Use | None:
    """For the second of two objects, as Ann is in "gave Ann a book" and "kept an eye on Ann"."""
    verb = wording.verb_of(tokens, event)
    is_telling = wording.is_part_of_verb(tokens, event, thing)
    if not preposition:
        if event.verb in syntax.TELLING and not (is_telling and event.verb in meanings.LIGHT):
            return Use(event, verb, "two objects")
        is_for = event.verb in syntax.PROVIDING and not is_telling
        preposition = "for" if is_for else "to" if is_telling or event.verb in syntax.HANDING else ""
    if is_telling and tokens.lower[thing] == "it":
        return Use(event, join(event.verb, "it", event.particle, preposition), "idiom")
    if is_telling:
        return Use(event, join(verb, wording.noun_phrase(tokens, thing), preposition), "light verb")
    if event.verb == "have" or (event.verb == "do" and join(verb, preposition) not in meanings.DOING_TO):
        return None
    if is_reflexive(tokens.lower[thing]):
        return Use(event, join(verb, "oneself", preposition), "reflexive")
    if preposition in prepositions.OF_LANDMARK:
        return None
    placeholder = "someone" if is_person(tokens, thing) and tokens.lower[thing] != "them" else "something"
    return Use(event, join(verb, placeholder, preposition), "two objects")


def agentless(tokens: Tokens, event: Event, target: Argument) -> Use | None:
    """With no agent, only a state joins a passive's subject to anybody: "was married to"."""
    phrase = join("be", tokens.lower[event.token], target.preposition)
    return Use(event, phrase, "state") if phrase in STATES else None


def mutual(tokens: Tokens, event: Event, *, active: bool) -> Use | None:
    """For "loved each other", and for "quarrelled" or "were married" said of two people."""
    verb = join(event.verb, event.particle)
    if not active:
        alone = not any(argument.preposition == "to" for argument in event.arguments)
        return Use(event, verb, "mutual") if alone and verb in meanings.MARRYING else None
    others = [argument for argument in event.arguments if is_target(argument)]
    for _, token, preposition in others:
        nearby = " ".join(tokens.lower[token - 1 : token + 2])
        is_deed = verb != "be" and verb not in meanings.PRO_VERBS
        if is_deed and any(each in nearby for each in RECIPROCAL_PRONOUNS):
            return Use(event, join(verb, preposition), "mutual")
    alone = all(each.preposition and each.preposition not in prepositions.OF_PARTNER for each in others)
    phrase = meanings.RECIPROCAL.get(verb)
    return Use(event, phrase, "mutual") if alone and phrase else None
