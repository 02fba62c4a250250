"""The WordNet sense of a verb in its context.

The candidates are the senses of the verb and of the longer entries that it starts here ("bring up", "call
on", "take care"). A log-linear model, which `scripts/sense_weights.py` fits on SemCor, scores them from the
reader's probabilities for their supersenses, from WordNet's order and sentence frames, and from cues such as
the object and the prepositions.
"""

from functools import cache, lru_cache
from math import log
from typing import NamedTuple

from talegraph.events.words import PERSONAL_PRONOUNS, is_reflexive
from talegraph.labels.states import is_state, meaning_of_state
from talegraph.labels.uses import Meaning, Use
from talegraph.lexicon.sorted_tables import look_up
from talegraph.lexicon.wordnet import is_lemma, lemmas, senses
from talegraph.records.events import Event
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import VERB_SUPERSENSES

# What a score out of 255 adds to a sense. The reader is surer of itself on the text that it was trained on,
# where the other weights are fitted, so this weight is set and not learned.
READER_WEIGHTS = [0.7 * log(score + 2) for score in range(256)]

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


class Candidate(NamedTuple):
    meaning: Meaning
    name: str  # of the synset
    supersense: int  # into VERB_SUPERSENSES
    traits: tuple[str, ...]  # what it has in common with the senses of other verbs


def meaning_of(tokens: Tokens, use: Use) -> Meaning:
    if is_state(use.phrase):
        return meaning_of_state(use.phrase)
    if use.noun:
        return max(_priors(use.noun, "", (), "somebody"), key=lambda prior: prior[1])[0].meaning
    event = use.event
    scores = tokens.verb_scores[event.token].tolist()
    if meaning := _likeliest(tokens, event, scores):
        return meaning
    supersense = VERB_SUPERSENSES[scores.index(max(scores))] if any(scores) else "verb.stative"
    return Meaning(event.verb, supersense, None)


def _likeliest(tokens: Tokens, event: Event, scores: list[int]) -> Meaning | None:
    priors = _priors(event.verb, event.particle, *setting(tokens, event))
    if len(priors) < 2:
        return priors[0][0].meaning if priors else None
    totals = {
        candidate.name: prior + READER_WEIGHTS[scores[candidate.supersense]] for candidate, prior in priors
    }
    for cue in cues(tokens, event):
        for name, weight in _weights(f"{event.verb} {cue}").items():
            if name in totals:
                totals[name] += weight
    return max(priors, key=lambda prior: totals[prior[0].name])[0].meaning


@lru_cache(maxsize=1 << 16)
def _weights(key: str) -> dict[str, float]:
    fields = look_up("sense-weights", key)
    return {name: float(weight) for name, weight in zip(fields[1::2], fields[2::2])}


@lru_cache(maxsize=1 << 14)
def _priors(verb: str, particle: str, longer: tuple[str, ...], frame: str) -> list[tuple[Candidate, float]]:
    """Each candidate with the part of its score that the verb and its frame settle."""
    traits, plain, framed = _weights("*"), _weights(f"{verb} *"), _weights(f"{verb} {frame}")
    return [
        (
            each,
            sum([traits.get(trait, 0) for trait in each.traits])
            + plain.get(each.name, 0)
            + framed.get(each.name, 0),
        )
        for each in candidates(verb, particle, longer, frame)
    ]


def candidates(verb: str, particle: str, longer: tuple[str, ...], frame: str) -> list[Candidate]:
    phrasal = f"{verb}_{particle}" if particle and is_lemma(f"{verb}_{particle}", "verb") else None
    kinds = dict.fromkeys(longer, "longer") | (
        {phrasal: "phrasal", verb: "bare"} if phrasal else {verb: "plain"}
    )
    found: dict[str, Candidate] = {}
    for entry, kind in kinds.items():
        for number, (synset, _, _, frames) in enumerate(senses(entry, "verb"), start=1):
            fit = "misfit" if frames.isdisjoint(_FRAMES[frame]) else "fit"
            traits = (kind, f"sense {min(number, 8)}", f"{kind} {frame} {fit}")
            meaning = Meaning(entry.replace("_", " "), synset.supersense, synset)
            found.setdefault(
                synset.name,
                Candidate(meaning, synset.name, VERB_SUPERSENSES.index(synset.supersense), traits),
            )
    return list(found.values())


def setting(tokens: Tokens, event: Event) -> tuple[tuple[str, ...], str]:
    """The longer entries of WordNet that the verb starts here, and the kind of frame that its clause has."""
    verb, after = event.verb, event.token + 1
    endings = ["_".join(tokens.lower[after : after + size]) for size in (1, 2, 3)]
    for _, token, preposition in event.arguments:
        if preposition and event.token < token <= event.token + 5:
            endings.append(f"{event.particle}_{preposition}".lstrip("_").replace("upon", "on"))
    known = _endings(verb)
    return tuple(
        [f"{verb}_{ending}" for ending in endings if ending in known and ending != event.particle]
    ), _frame(tokens, event)


@cache
def _endings(verb: str) -> frozenset[str]:
    return frozenset(lemma.partition("_")[2] for lemma in lemmas("verb", prefix=f"{verb}_"))


def cues(tokens: Tokens, event: Event) -> list[str]:
    """What stands around the verb: its form, the next word, and the word and kind of each argument."""
    found = [
        f"tag={tokens.tags[event.token]}",
        "next=" + "".join(tokens.lower[event.token + 1 : event.token + 2]),
    ]
    for role, token, preposition in event.arguments:
        if preposition and role != "agent":
            found += f"prep={preposition}", f"{preposition}={_kind(tokens, token)}"
        elif role in ("agent", "patient", "recipient", "attribute"):
            found.append(f"{role}={_kind(tokens, token)}")
            if role != "agent" and tokens.supersenses[token] != "noun.person":
                found.append(f"word={tokens.lemmas[token].lower()}")
    return found


def _kind(tokens: Tokens, token: int) -> str:
    if tokens.lower[token] in PERSONAL_PRONOUNS:
        return "self" if is_reflexive(tokens, token) else "noun.person"
    return tokens.supersenses[token] or tokens.pos[token]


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
    return "somebody" if _kind(tokens, objects[0]) in ("noun.person", "self") else "something"
