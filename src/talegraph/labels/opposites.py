"""Verbs that must not share a label."""

from talegraph.labels.hypernyms import Verb
from talegraph.lexicon.wordnet import Synset, ancestors


def without_opposites(verbs: list[Verb], label: Synset) -> list[Verb]:
    below = {verb: set(ancestors(verb.synsets[0])) - set(ancestors(label)) for verb in verbs}
    present = set(ancestors(label)).union(*below.values())
    return [verb for verb in verbs if not any(a in present for s in below[verb] for a in s.antonyms)]
