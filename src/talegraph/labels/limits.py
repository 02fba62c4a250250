"""How far a label may generalise: not to a word that says nothing, and not over two opposites.

WordNet's verb trees are shallow and were not made for this. "Deceive" is a kind of "inform" there, "envy" a
kind of "admire", and nearly all dealings between people are kinds of "act". So the trees are cut.
"""

from functools import cache

from talegraph.english.verbs.hypernyms import BASIC, BROAD, EMPTY, EMPTY_WORDS
from talegraph.english.wordnet.synsets import Synset, ancestors, senses
from talegraph.labels.paper.hypernyms import Verb


@cache
def possible_labels(synset: Synset, broad: bool) -> tuple[Synset, ...]:
    """The synset and the hypernyms that may stand for it, the nearest first."""
    possible = []
    for hypernym in ancestors(synset):
        if hypernym.word in EMPTY_WORDS or hypernym.name in EMPTY or (hypernym.name in BROAD and not broad):
            break
        possible.append(hypernym)
        if hypernym.name in BASIC:
            break
    return tuple(possible)


@cache
def _sides(verb: Verb, label: Synset) -> tuple[frozenset[Synset], frozenset[Synset]]:
    """What the verb may be read as below the label, and the antonyms of that."""
    chain = ancestors(verb.synsets[0])
    usual = [sense.synset for sense in senses(verb.lemma.replace(" ", "_"), "verb")[:1]]
    own = frozenset([*chain[: chain.index(label)], *usual]) - {label}
    return own, frozenset(antonym for synset in own for antonym in synset.antonyms)


def without_opposites(verbs: list[Verb], label: Synset, *, beside: list[Verb]) -> list[Verb]:
    """Leave out each verb whose antonym in WordNet is the label, another of them, or one already there."""
    sides = [_sides(verb, label) for verb in verbs + beside]
    present = {label}.union(*(own for own, _ in sides))
    return [verb for verb, (own, antonyms) in zip(verbs, sides) if present.isdisjoint(antonyms - own)]
