"""How much an edge matters to the story: the chance that someone who retells the chapter mentions it.

training/edges fits it on graded phrases and graded edges. A phrase that it has not met goes by its verb, and
by the verb's hypernyms. No feature tells who the characters are.
"""

from functools import lru_cache
from math import log1p
from pathlib import Path

from talegraph.english.verbs.syntax import FRAMES
from talegraph.english.wordnet.synsets import ancestors, senses
from talegraph.labels.triples import Triple
from talegraph.labels.weighing import SparseFeatures, probability
from talegraph.records.reading import Tokens

SCORER = Path(__file__).with_name("significance.scorer.json")

_SHARE_IN_A_PHRASE = 0.4  # "run" says less about "run across" than "kill" does about "kill"


def significance_of(tokens: Tokens, triple: Triple, label: str, *, spoken: bool) -> float:
    return round(probability(SCORER, edge_features(tokens, triple, label, spoken=spoken)), 3)


def edge_features(tokens: Tokens, triple: Triple, label: str, *, spoken: bool) -> SparseFeatures:
    """`label` is that of the default method."""
    verb = triple.use.event.token
    return {
        **phrase_features(triple.use.phrase, label),
        f"construction: {triple.use.construction}": 1,
        f"clause: {tokens.deprels[verb]}": 1,
        f"clause: verb {tokens.tags[verb]}": 1,
        "clause: spoken": spoken,
    }


@lru_cache(maxsize=1 << 12)
def phrase_features(phrase: str, label: str) -> SparseFeatures:
    verb, *rest = phrase.split()
    features = {f"label: {label}": 1.0, f"phrase: {phrase}": 1.0, "phrase: one word": not rest}
    share = _SHARE_IN_A_PHRASE if rest else 1.0
    features[f"verb: {verb}"] = share
    features |= {f"word: {word}": share for word in rest}
    known = senses(verb, "verb")
    features["verb: frequency"] = log1p(sum(sense.uses for sense in known)) / 5
    personal = [sense for sense in known if not sense.frames.isdisjoint(FRAMES["somebody"])]
    for sense in (personal or known)[:1]:
        features[f"sense: {sense.synset.supersense}"] = share
        features |= {f"sense: {synset.name}": share for synset in ancestors(sense.synset)}
    return features
