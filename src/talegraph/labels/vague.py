"""Hypernyms that would tell a reader nothing about what one character did to another."""

from talegraph.lexicon.wordnet import Synset

VAGUE_WORDS = frozenset("act move be do make have change get go take put give".split())


def is_vague(synset: Synset) -> bool:
    return synset.word in VAGUE_WORDS
