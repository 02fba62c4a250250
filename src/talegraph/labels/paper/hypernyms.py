"""Algorithm 2 of the edge-labelling paper: label verbs by their most frequent lowest common hypernym.

Take the verbs of one supersense. Each pair of occurrences of two different verbs votes, once for each pair
of their synsets, for the lowest hypernym that the two share. A verb is then labelled by the hypernym with
the most votes among those it voted for. A verb that shares none with any other is an outlier.

The paper gives each verb all its synsets. The default method gives it the one chosen in context.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from talegraph.english.wordnet.synsets import Synset, ancestors, depth, lowest_common_hypernyms


class Verb(NamedTuple):
    lemma: str
    synsets: tuple[Synset, ...]


def rank_hypernyms(occurrences: Iterable[Verb]) -> list[tuple[Synset, list[Verb]]]:
    """The lowest common hypernyms, the most frequent first, each with the verbs that voted for it."""
    counts = Counter(occurrences)
    by_root = defaultdict(list)  # synsets of different trees share nothing, so need not be compared
    for verb in counts:
        for synset in verb.synsets:
            by_root[ancestors(synset)[-1]].append((verb, synset))
    votes: Counter[Synset] = Counter()
    voters: dict[Synset, dict[Verb, None]] = defaultdict(dict)
    for members in by_root.values():
        for (first, one), (second, other) in combinations(members, 2):
            if first.lemma != second.lemma:
                for hypernym in lowest_common_hypernyms(one, other):
                    votes[hypernym] += counts[first] * counts[second]
                    voters[hypernym][first] = voters[hypernym][second] = None
    ranked = sorted(votes, key=lambda hypernym: (-votes[hypernym], -depth(hypernym), hypernym.name))
    return [(hypernym, list(voters[hypernym])) for hypernym in ranked]
