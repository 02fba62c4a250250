"""The WordNet sense of a verb in its context.

The candidates are the senses of the verb and of the longer entries that it starts here ("bring up", "call
on", "take care"). A log-linear model, which `scripts/sense_weights.py` fits on SemCor, scores them from the
reader's probabilities for their supersenses, from WordNet's order and sentence frames, and from cues such as
the object and the prepositions.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import exp, log
from typing import NamedTuple

from talegraph.english.people.pronouns import (
    PERSONAL_PRONOUNS,
    is_reflexive,
)
from talegraph.english.verbs.syntax import FRAMES
from talegraph.english.wordnet.sorted_tables import look_up
from talegraph.english.wordnet.synsets import is_lemma, lemmas, senses
from talegraph.labels.uses import Meaning, Use
from talegraph.records.events import Event
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import VERB_SUPERSENSES

# What a score out of 255 adds to a sense. The reader is surer of itself on the text that it was trained on,
# where the other weights are fitted, so this weight is set and not learned.
READER_WEIGHTS = [0.7 * log(score + 2) for score in range(256)]
_CLOSE = 1.2  # in log odds: about three to one


class Candidate(NamedTuple):
    meaning: Meaning
    name: str  # of the synset
    supersense: int  # into VERB_SUPERSENSES
    traits: tuple[str, ...]  # what it has in common with the senses of other verbs


Odds = dict[Meaning, float]  # log odds


def choose_meanings(
    tokens: Tokens, uses: Sequence[Use], known: dict[Use, Odds]
) -> list[tuple[Meaning, float]]:
    """Each use's meaning, with the chance that its supersense is right.

    A text tends to keep to one sense, so a close call goes the way of the phrase's other uses.
    `known` holds the odds of the book's uses, and gains those that it lacks.
    """
    odds = [known.get(use) or known.setdefault(use, _odds(tokens, use)) for use in uses]
    best = [max(each, key=each.__getitem__) for each in odds]
    votes: dict[tuple[str, str], Counter[Meaning]] = defaultdict(Counter)
    for use, meaning in zip(uses, best):
        votes[use.phrase, meaning.supersense][meaning] += 1
    usual = {key: counts.most_common(1)[0][0] for key, counts in votes.items()}
    chosen = []
    for use, meaning, each in zip(uses, best, odds):
        rival = usual[use.phrase, meaning.supersense]
        if rival in each and each[rival] > each[meaning] - _CLOSE:
            meaning = rival
        alike = sum(exp(score) for other, score in each.items() if other.supersense == meaning.supersense)
        chosen.append((meaning, alike / sum(map(exp, each.values()))))
    return chosen


def _odds(tokens: Tokens, use: Use) -> Odds:
    if use.construction == "state":  # "be kind to" is conduct, and "be proud of" a feeling
        return {Meaning("be", "verb.social" if use.phrase.endswith(" to") else "verb.emotion", None): 0}
    event = use.event
    scores = tokens.verb_scores[event.token].tolist()
    priors = _priors(event.verb, event.particle, *setting(tokens, event))
    if not priors:
        supersense = VERB_SUPERSENSES[scores.index(max(scores))] if any(scores) else "verb.stative"
        return {Meaning(event.verb, supersense, None): 0}
    totals = {each.name: prior + READER_WEIGHTS[scores[each.supersense]] for each, prior in priors}
    for cue in cues(tokens, event) if len(priors) > 1 else ():
        for name, weight in _weights(f"{event.verb} {cue}").items():
            if name in totals:
                totals[name] += weight
    return {each.meaning: totals[each.name] for each, _ in priors}


@lru_cache(maxsize=1 << 16)
def _weights(key: str) -> dict[str, float]:
    fields = look_up("sense-weights", key)
    return {name: float(weight) for name, weight in zip(fields[1::2], fields[2::2])}


@lru_cache(maxsize=1 << 14)
def _priors(verb: str, particle: str, longer: tuple[str, ...], frame: str) -> list[tuple[Candidate, float]]:
    """Each candidate with the part of its score that the verb and its frame settle."""
    traits, plain, framed = _weights("*"), _weights(f"{verb} *"), _weights(f"{verb} {frame}")
    priors = []
    for each in candidates(verb, particle, longer, frame):
        shared = sum(traits.get(trait, 0) for trait in each.traits)
        priors.append((each, shared + plain.get(each.name, 0) + framed.get(each.name, 0)))
    return priors


def candidates(verb: str, particle: str, longer: tuple[str, ...], frame: str) -> list[Candidate]:
    phrasal = f"{verb}_{particle}" if particle and is_lemma(f"{verb}_{particle}", "verb") else None
    kinds = dict.fromkeys(longer, "longer")
    kinds |= {phrasal: "phrasal", verb: "bare"} if phrasal else {verb: "plain"}
    found: dict[str, Candidate] = {}
    for entry, kind in kinds.items():
        for number, (synset, _, _, frames) in enumerate(senses(entry, "verb"), start=1):
            fit = "misfit" if frames.isdisjoint(FRAMES[frame]) else "fit"
            traits = (kind, f"sense {min(number, 8)}", f"{kind} {frame} {fit}")
            meaning = Meaning(entry.replace("_", " "), synset.supersense, synset)
            supersense = VERB_SUPERSENSES.index(synset.supersense)
            found.setdefault(synset.name, Candidate(meaning, synset.name, supersense, traits))
    return list(found.values())


def setting(tokens: Tokens, event: Event) -> tuple[tuple[str, ...], str]:
    """The longer entries of WordNet that the verb starts here, and the kind of frame that its clause has."""
    verb, after = event.verb, event.token + 1
    endings = ["_".join(tokens.lower[after : after + size]) for size in (1, 2, 3)]
    for _, token, preposition in event.arguments:
        if preposition and event.token < token <= event.token + 5:
            endings.append(f"{event.particle}_{preposition}".lstrip("_").replace("upon", "on"))
    known = _endings(verb)
    longer = tuple(f"{verb}_{ending}" for ending in endings if ending in known and ending != event.particle)
    return longer, _frame(tokens, event)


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
        return "self" if is_reflexive(tokens.lower[token]) else "noun.person"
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
