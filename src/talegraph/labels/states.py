"""The meaning of a state, such as "be fond of"."""

from talegraph.english.verbs.states import AS_ADJECTIVES, AS_VERBS
from talegraph.english.wordnet.synsets import synset_named
from talegraph.labels.uses import Meaning


def is_state(phrase: str) -> bool:
    return phrase in AS_VERBS or phrase in AS_ADJECTIVES


def meaning_of_state(phrase: str) -> Meaning:
    if phrase in AS_ADJECTIVES:
        social = phrase.endswith(" to") and AS_ADJECTIVES[phrase] != "be grateful to"
        return Meaning(AS_ADJECTIVES[phrase], "verb.social" if social else "verb.emotion", None)
    synset = synset_named(AS_VERBS[phrase])
    return Meaning(synset.word, synset.supersense, synset)
