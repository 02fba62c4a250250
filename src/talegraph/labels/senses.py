"""The WordNet sense of a verb in its context.

A sense's weight is the reader's probability for its supersense, times its share of that supersense's uses
in WordNet, times how well its sentence frames fit the clause. "Bring up" and "call on" are looked up as
entries of their own.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from talegraph.events.roles import PERSONAL_PRONOUNS
from talegraph.labels.uses import Use
from talegraph.lexicon.wordnet import Synset, is_lemma, senses, synset_named
from talegraph.records.events import Event
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import VERB_SUPERSENSES

# WordNet's sentence frames, by what follows the verb.
_FRAMES = {
    "nothing": frozenset({1, 2, 3, 4, 12, 13, 22, 23, 27}),
    "somebody": frozenset({9, 10, 17, 18, 20, 30}),
    "something": frozenset({5, 8, 11, 15, 16, 19, 21, 31}),
    "two objects": frozenset({14, 15}),
    "an object and a verb": frozenset({24, 25, 30, 9}),
    "an object and an attribute": frozenset({5, 14}),
    "an attribute": frozenset({6, 7}),
    "a verb": frozenset({28, 32, 33, 35}),
    "a clause": frozenset({26, 29, 34}),
}
_MISFIT = 0.2  # what is left of the weight of a sense that has no such frame
_UNSEEN = 0.7  # uses granted to a first sense; later ones get less
_PREPOSITIONAL = 8  # how much likelier "call on" is once "on" is seen to follow
_DOUBT = 4  # added to the reader's scores out of 255, so that a sure frame can outvote it

# States that a verb says as well, so that they can share its label.
_STATES = {
    f"be {state}": name
    for name, states in {
        "love.v.03": "in love with",
        "love.v.01": "fond of,attached to,devoted to",
        "fear.v.02": "afraid of,frightened of,scared of,terrified of",
        "marry.v.01": "married to,wedded to",
        "envy.v.01": "jealous of,envious of",
        "know.v.04": "acquainted with",
        "pity.v.01": "sorry for",
        "accompany.v.02": "with",
    }.items()
    for state in states.split(",")
}


class Meaning(NamedTuple):
    entry: str  # the verb in plain words, with whatever WordNet lists along with it
    supersense: str
    synset: Synset | None


class _Candidate(NamedTuple):
    meaning: Meaning
    supersense: int
    weight: float


def meaning_of(tokens: Tokens, use: Use) -> Meaning:
    event = use.event
    if use.phrase in _STATES:
        synset = synset_named(_STATES[use.phrase])
        return Meaning(synset.word, synset.supersense, synset)
    scores = tokens.verb_scores[event.token].tolist()
    if use.word is not None and tokens.pos[use.word] == "NOUN" and event.verb != "be":
        candidates = _candidates(tokens.lemmas[use.word], "", "", "somebody")
        return max(candidates, key=lambda candidate: candidate.weight).meaning
    if use.word is None:
        candidates = _candidates(event.verb, event.particle, *_complements(tokens, use))
        if candidates:
            return _likeliest(candidates, scores)
    known = max(scores) > 0
    return Meaning(use.phrase, VERB_SUPERSENSES[scores.index(max(scores))] if known else "verb.stative", None)


def _likeliest(candidates: tuple[_Candidate, ...], scores: list[int]) -> Meaning:
    return max(candidates, key=lambda c: c.weight * (scores[c.supersense] + _DOUBT)).meaning


def _complements(tokens: Tokens, use: Use) -> tuple[str, str]:
    """The word after the verb that may make an entry with it, and the kind of frame that the clause has."""
    frame = _frame(tokens, use.event)
    after = use.event.token + 1 + bool(use.event.particle)
    following = tokens.lower[after] if after < len(tokens) else ""
    if frame == "nothing" and use.preposition:
        return use.preposition.replace("upon", "on"), frame
    return (following if following and tokens.pos[after] in ("ADP", "NOUN", "ADV", "ADJ") else ""), frame


def _frame(tokens: Tokens, event: Event) -> str:
    roles = {argument.role: argument.token for argument in event.arguments if not argument.preposition}
    objects = [roles[role] for role in ("patient", "recipient") if role in roles]
    if "content" in roles:
        if tokens.deprels[roles["content"]] != "xcomp":
            return "a clause"
        return "an object and a verb" if objects else "a verb"
    if "attribute" in roles:
        return "an object and an attribute" if objects else "an attribute"
    if len(objects) != 1:
        return "two objects" if objects else "nothing"
    person = tokens.supersenses[objects[0]] == "noun.person" or tokens.lower[objects[0]] in PERSONAL_PRONOUNS
    return "somebody" if person else "something"


@lru_cache(maxsize=1 << 14)
def _candidates(verb: str, particle: str, following: str, frame: str) -> tuple[_Candidate, ...]:
    entry = f"{verb}_{particle}" if particle and is_lemma(f"{verb}_{particle}", "verb") else verb
    weights: dict[Meaning, float] = {}
    totals: Counter[str] = Counter()
    longer = "_".join(filter(None, (verb, particle, following)))
    for lemma, boost in {longer: _PREPOSITIONAL, entry: 1}.items():
        for number, (synset, uses, _, frames) in enumerate(senses(lemma, "verb"), start=1):
            weight = boost * (uses + _UNSEEN / number)
            totals[synset.supersense] += weight
            fits = lemma != entry or frames & _FRAMES[frame]
            meaning = Meaning(lemma.replace("_", " "), synset.supersense, synset)
            weights[meaning] = weight if fits else weight * _MISFIT
    return tuple(
        _Candidate(
            meaning, VERB_SUPERSENSES.index(meaning.supersense), weight / totals[meaning.supersense] ** 0.7
        )
        for meaning, weight in weights.items()
    )
