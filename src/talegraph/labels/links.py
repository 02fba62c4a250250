"""Which events join two characters, in which direction, and in what words.

The source is the agent. The target is an object, a recipient, a companion or the object of a preposition.
A clause with one character ("said Harry"), a reflexive, or two who only act together ("Tom and Nora ran")
gives no link.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from talegraph.labels.states import is_state
from talegraph.labels.uses import Use
from talegraph.lexicon.wordnet import is_lemma
from talegraph.records.cast import Cast
from talegraph.records.events import Argument, Event
from talegraph.records.reading import Tokens

# Whoever follows any other preposition ("like", "without", "because of") takes no part in the event.
_PREPOSITIONS = frozenset(
    """to at with for from of on upon about against after toward towards over into in by beside behind near
    round around past before unto onto""".split()
)
_AROUND = frozenset("in into by near beside behind past before after over".split())  # "left it near Tom"
_EMPTY = frozenset({"have", "do", "make"})  # they need a noun that names an action
_COPULAS = frozenset("be become grow feel seem get".split())
_RECIPROCAL_VERBS = frozenset(
    "marry wed meet quarrel argue fight kiss embrace hug part dance converse".split()
)
# To do these to somebody's hand or cheek is to do them to that person.
_TOUCHES = frozenset(
    "kiss touch stroke pat press squeeze seize grasp clasp grip slap caress pinch take hold shake wring".split()
)
_LIGHT_VERBS = frozenset("make have take give pay do cast throw catch feel drop put bid".split())
# In "wanted him to go" and "thought him a fool", he belongs to what follows.
_RAISING = frozenset(
    """want wish expect believe suppose think know imagine consider have get like prefer mean intend understand
    describe find make let declare feel fancy""".split()
)
_ACTION_NOUNS = frozenset(
    {"noun.act", "noun.communication", "noun.feeling", "noun.event", "noun.cognition", "noun.state"}
)


class Link(NamedTuple):
    source: str
    target: str
    event: int
    use: Use


class People:
    """The characters that each token stands for."""

    def __init__(self, tokens: Tokens, cast: Cast) -> None:
        self.tokens = tokens
        self.by_token: dict[int, tuple[str, ...]] = {}
        for reference in cast.references:
            if reference.form == "name":  # the parser may take any of its words for the head
                for token in range(reference.start_token, reference.end_token):
                    self.by_token.setdefault(token, reference.characters)
            self.by_token[reference.head_token] = reference.characters

    def at(self, token: int) -> tuple[str, ...]:
        found = self.by_token.get(token)
        if found is not None:
            return found
        tokens = self.tokens
        if tokens.supersenses[token] == "noun.person":  # "her brother Owen"
            for child in tokens.children[token]:
                if tokens.deprels[child] in ("appos", "flat") and child in self.by_token:
                    return self.by_token[child]
        return ()

    def acted_on(self, token: int) -> tuple[str, ...]:
        """As `at`, but nobody for "herself" or for the house in "dined at Nora's"."""
        tokens = self.tokens
        if tokens.lower[token].endswith(("self", "selves")):
            return ()
        return () if any(tokens.tags[child] == "POS" for child in tokens.children[token]) else self.at(token)


def find_links(tokens: Tokens, cast: Cast, events: Sequence[Event]) -> list[Link]:
    people = People(tokens, cast)
    links = []
    for index, event in enumerate(events):
        if not event.arguments or (len(event.arguments) == 1 and event.verb not in _RECIPROCAL_VERBS):
            continue
        agents = [argument.token for argument in event.arguments if argument.role == "agent"]
        subjects = agents or [argument.token for argument in event.arguments if argument.role == "patient"]
        sources = [source for token in subjects for source in people.at(token)]
        if not sources:
            continue
        sources = list(dict.fromkeys(sources))
        uses: dict[str, Use] = {}
        for targets, use in (_active_targets if agents else _passive_targets)(people, event):
            if not any(target in sources for target in targets):
                for target in targets:
                    uses.setdefault(target, use)
        links += [Link(source, target, index, use) for source in sources for target, use in uses.items()]
        if len(sources) == 2 and not uses and (mutual := _mutual_use(tokens, event, bool(agents))):
            links += [Link(*sources, index, mutual), Link(*sources[::-1], index, mutual)]
    return links


Targets = Iterator[tuple[tuple[str, ...], Use]]


def _join(*words: str) -> str:
    return " ".join(filter(None, words))


def _is_target(argument: Argument) -> bool:
    if argument.preposition:
        return argument.preposition in _PREPOSITIONS and argument.role != "agent"
    return argument.role in ("patient", "recipient")


def _active_targets(people: People, event: Event) -> Targets:
    thing = None
    for argument in event.arguments:
        if not _is_target(argument):
            continue
        if targets := people.acted_on(argument.token):
            if use := _use(people, event, argument):
                yield targets, use
        elif argument.role == "patient" and people.tokens.pos[argument.token] == "NOUN":
            thing = argument.token
    if thing is not None:
        yield from _targets_through_object(people, event, thing)


def _use(people: People, event: Event, target: Argument) -> Use | None:
    """The words for what the event does to one of its arguments, or None if it is no act towards them."""
    tokens, preposition = people.tokens, target.preposition
    roles = {role: token for role, token, _ in event.arguments}
    verb = _join(event.verb, event.particle)
    attribute = roles.get("attribute")
    adjective = tokens.lemmas[attribute] if attribute and tokens.pos[attribute] == "ADJ" else ""
    if verb in _COPULAS and (verb == "be" or adjective):
        head = tokens.heads[event.token]
        in_love = tokens.lower[head - 1 : head + 1] == ["in", "love"]
        phrase = _join("be", "in love" if in_love else adjective, preposition)
        return (
            Use(event, phrase)
            if is_state(phrase) and (in_love or adjective or head == target.token)
            else None
        )
    if verb in _RAISING and not preposition and ("content" in roles or attribute):
        return Use(event, _join(verb, adjective)) if adjective and verb in ("think", "find", "make") else None
    thing = roles.get("patient") if target.role != "patient" else None
    if thing is None or tokens.lower[thing].endswith(("self", "selves")):
        return None if verb in _EMPTY else Use(event, _join(verb, preposition))
    if _is_light(tokens, event, thing):
        return Use(event, _join(verb, _noun_phrase(tokens, thing), preposition or "to"), tokens.lemmas[thing])
    if verb in _EMPTY and _join(verb, preposition) not in ("do for", "do to"):
        return None
    if not preposition:
        return Use(event, verb)
    someone = people.at(thing) or tokens.supersenses[thing] == "noun.person"
    phrase = _join(verb, "someone" if someone else "something", preposition)
    return None if preposition in _AROUND else Use(event, phrase)


def _is_light(tokens: Tokens, event: Event, noun: int) -> bool:
    """Whether the object names the action, as in "paid a visit"."""
    return (
        event.verb in _LIGHT_VERBS
        and not event.particle
        and tokens.supersenses[noun] in _ACTION_NOUNS
        and is_lemma(tokens.lemmas[noun], "verb")
    )


def _noun_phrase(tokens: Tokens, noun: int) -> str:
    lemma = tokens.lemmas[noun]
    if not any(tokens.lemmas[child] == "a" for child in tokens.children[noun]):
        return tokens.lower[noun]
    return f"an {lemma}" if lemma[0] in "aeiou" else f"a {lemma}"


def _targets_through_object(people: People, event: Event, noun: int) -> Targets:
    """The owner in "kissed her hand", and the person in "had a talk with her"."""
    tokens = people.tokens
    touched = event.verb in _TOUCHES and not event.particle and tokens.supersenses[noun] == "noun.body"
    for child in tokens.children[noun]:
        if child not in people.by_token:
            continue
        if touched and tokens.deprels[child] == "nmod:poss":
            yield people.at(child), Use(event, f"{event.verb} the {tokens.lemmas[noun]} of")
        elif tokens.deprels[child] == "nmod" and _is_light(tokens, event, noun):
            case = _join(*(tokens.lower[t] for t in tokens.children[child] if tokens.deprels[t] == "case"))
            if case in _PREPOSITIONS:
                phrase = _join(event.verb, _noun_phrase(tokens, noun), case)
                yield people.acted_on(child), Use(event, phrase, tokens.lemmas[noun])


def _passive_targets(people: People, event: Event) -> Targets:
    """With no agent, only a state links the subject to anybody: "was married to", "was pleased with"."""
    for _, token, preposition in event.arguments:
        if preposition and is_state(phrase := f"be {people.tokens.lower[event.token]} {preposition}"):
            yield people.acted_on(token), Use(event, phrase)


def _mutual_use(tokens: Tokens, event: Event, active: bool) -> Use | None:
    """ "Loved each other", and "quarrelled" or "were married" said of two people."""
    verb = _join(event.verb, event.particle)
    others = [a for a in event.arguments if _is_target(a) and (active or a.token > event.token)]
    for argument in others:
        pairs = (tokens.lower[start : start + 2] for start in (argument.token - 1, argument.token))
        if active and verb != "be" and any(pair in (["each", "other"], ["one", "another"]) for pair in pairs):
            return Use(event, _join(verb, argument.preposition))
    alone = not any(a.role in ("patient", "companion") or a.preposition == "from" for a in others)
    return Use(event, verb) if alone and verb in (_RECIPROCAL_VERBS if active else ("marry", "wed")) else None
