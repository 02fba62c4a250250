"""The chance that an edge is true: that both ends are the right characters, and that it is rightly read.

The cast gives the first two, except for a speech's hearer. The third is fitted by training/edges, on signs
of a wrong parse or status.
"""

from collections.abc import Iterable, Iterator
from math import log1p
from pathlib import Path

from talegraph.english.people.pronouns import PRONOUNS
from talegraph.english.speech import SPEECH_VERBS
from talegraph.english.verbs import factuality, syntax
from talegraph.english.wordnet.synsets import senses
from talegraph.labels import hearers
from talegraph.labels.triples import Triple, candidate_triples
from talegraph.labels.triples.referents import quote_at, referents_of
from talegraph.labels.weighing import SparseFeatures, probability
from talegraph.records.cast import SURE, Cast
from talegraph.records.events import ASSERTED, Event
from talegraph.records.reading import Tokens

SCORER = Path(__file__).with_name("confidence.scorer.json")

_SURE_OF_HEARER = 0.9  # the text does not state one, and little is lost by leaving the edge out
_LONGEST_PATH = 3  # arcs
_STANCES = factuality.DOUBTS | (SPEECH_VERBS - syntax.TELLING)


def sure_triples(
    tokens: Tokens, cast: Cast, events: Iterable[tuple[int, Event]]
) -> Iterator[tuple[Triple, float]]:
    """The triples that give edges, each with its confidence."""
    referents = referents_of(tokens, cast)
    for triple in candidate_triples(tokens, cast, referents, events):
        agent, patient = triple.agent, triple.patient
        confidence = agent.confidence * (1 if agent == patient else patient.confidence)
        if confidence < SURE:
            continue
        if (quote := triple.use.quote) is not None:
            heard = probability(
                hearers.SCORER, hearers.hearing_features(tokens, cast, referents, triple, quote)
            )
            confidence = min(confidence, heard) if heard >= _SURE_OF_HEARER else 0
        confidence *= probability(SCORER, reading_features(tokens, cast, triple))
        if confidence >= SURE:
            yield triple, round(confidence, 3)


def reading_features(tokens: Tokens, cast: Cast, triple: Triple) -> SparseFeatures:
    features = {f"construction: {triple.use.construction}": 1.0}
    features |= _of_clause(tokens, cast, triple.use.event)
    features |= _of_party(tokens, "source", triple.agent.token, triple.use.event)
    if triple.use.quote is None:
        features |= _of_party(tokens, "target", triple.patient.token, triple.use.event)
        features |= _of_pair(tokens, triple)
    return features


def _of_clause(tokens: Tokens, cast: Cast, event: Event) -> dict[str, float]:
    verb = event.token
    head = tokens.heads[verb] if tokens.deprels[verb] == "cop" else verb
    start, end = tokens.sentences[event.sentence]
    uses = sum(sense.uses for sense in senses(event.verb, "verb"))
    features = {
        f"clause: {tokens.deprels[head]}": 1.0,
        f"clause: below {tokens.pos[tokens.heads[head]]}": 1.0,
        f"verb: {tokens.tags[verb]}": 1.0,
        "verb: rarity": 1 / (1 + uses),
        "clause: spoken": quote_at(cast.quotes, verb) is not None,
        "sentence: length": log1p(end - start) / 3,
    }
    if event.status == ASSERTED:  # the signs below are all of something that does not happen
        is_conditional = not factuality.CONDITIONS.isdisjoint(tokens.lower[start:verb])
        features["verb: may not happen"] = 1 - int(tokens.realis[verb]) / 255
        features["sentence: modal before"] = "MD" in tokens.tags[start:verb]
        features["sentence: condition before"] = is_conditional
        features["sentence: question"] = "?" in tokens.words[verb:end]
    return features


def _of_party(tokens: Tokens, side: str, token: int, event: Event) -> dict[str, float]:
    first, last = sorted((token, event.token))
    between = tokens.pos[first + 1 : last]
    is_before_verb = tokens.pos[token + 1 : token + 2] in (["VERB"], ["AUX"])
    path = _path(tokens, token, event.token)
    return {
        f"{side}: {path}": 1.0,
        f"{side}: {path}, {'before' if token < event.token else 'after'} the verb": 1.0,
        f"{side}: distance": log1p(len(between)) / 2,
        f"{side}: verb between": "VERB" in between,
        f"{side}: mark between": "PUNCT" in between,
        f"{side}: person between": "PRON" in between,
        f"{side}: has a verb of its own": is_before_verb and token > event.token,
    }


def _of_pair(tokens: Tokens, triple: Triple) -> dict[str, float]:
    event, target = triple.use.event, triple.patient.token
    word, pronoun = tokens.lower[target], PRONOUNS.get(tokens.lower[target])
    start, _, ending = triple.use.phrase.rpartition(" ")
    features = {f"phrase: ends in {ending if start else 'the verb'}": 1.0}
    if pronoun:
        is_before_noun = tokens.pos[target + 1 : target + 2] in (["NOUN"], ["ADJ"])
        features["target: could own what follows"] = word == "her" and is_before_noun
        features["target: could be the source"] = pronoun == PRONOUNS.get(tokens.lower[triple.agent.token])
        features["target: owner by a pronoun"] = pronoun.person == 3 and tokens.tags[target] == "PRP$"
    if triple.use.construction == "object":
        frames = {frame for sense in senses(event.verb, "verb")[:3] for frame in sense.frames}
        features["verb: takes no person"] = frames.isdisjoint(syntax.FRAMES["somebody"])
        features["verb: of stance"] = event.verb in _STANCES
    return features


def _path(tokens: Tokens, token: int, verb: int) -> str:
    """The relations that lead up from a word to the verb, or "elsewhere" if it is not below the verb."""
    head = tokens.heads[verb] if tokens.deprels[verb] == "cop" else verb
    arcs: list[str] = []
    while token != head:
        if len(arcs) == _LONGEST_PATH or tokens.heads[token] == token:
            return "elsewhere"
        arcs.append(tokens.deprels[token])
        token = tokens.heads[token]
    return " ".join(arcs)
