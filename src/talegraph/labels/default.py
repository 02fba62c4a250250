"""The default labelling: the paper's two levels, over senses chosen in context.

A label is the sense itself or one of its hypernyms. It is never so general that it says nothing, and never
covers two opposites. A verb that shares no such hypernym with another keeps its own name.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from talegraph.labels.hypernyms import Verb, rank_hypernyms
from talegraph.labels.opposites import without_opposites
from talegraph.labels.senses import Meaning, meaning_of
from talegraph.labels.uses import Label, Use
from talegraph.labels.vague import VAGUE_WORDS, is_vague
from talegraph.lexicon.wordnet import Synset, ancestors
from talegraph.records.reading import Tokens


def label_in_context(tokens: Tokens, uses: Sequence[Use]) -> list[Label]:
    meanings = [meaning_of(tokens, use) for use in uses]
    shared = shared_labels(meanings)
    labels = []
    for use, meaning in zip(uses, meanings):
        if hypernym := shared.get(meaning):
            labels.append(Label(meaning.supersense, hypernym.word, hypernym.name))
        else:
            word = use.phrase if meaning.entry in VAGUE_WORDS else meaning.entry
            labels.append(Label(meaning.supersense, word, meaning.synset.name if meaning.synset else ""))
    return labels


@cache
def _telling_hypernyms(synset: Synset) -> tuple[Synset, ...]:
    """The synset and those above it, as far as the first vague one."""
    telling = []
    for hypernym in ancestors(synset):
        if is_vague(hypernym):
            break
        telling.append(hypernym)
    return tuple(telling)


def shared_labels(meanings: Iterable[Meaning]) -> dict[Meaning, Synset]:
    """The hypernym that each meaning shares with another verb of its supersense. Outliers are left out."""
    families = defaultdict(list)
    for meaning in meanings:
        if meaning.synset and (telling := _telling_hypernyms(meaning.synset)):
            families[meaning.supersense, telling[-1]].append(Verb(meaning.entry, (meaning.synset,)))
    labels: dict[Verb, Synset] = {}
    for family in families.values():
        for hypernym, voters in rank_hypernyms(family):
            free = [
                verb
                for verb in voters
                if verb not in labels and hypernym in _telling_hypernyms(verb.synsets[0])
            ]
            members = without_opposites(free, hypernym)
            if len({verb.lemma for verb in members}) > 1:
                labels.update(dict.fromkeys(members, hypernym))
    return {Meaning(lemma, synset.supersense, synset): label for (lemma, (synset,)), label in labels.items()}
