"""The default labelling: the paper's two levels, over senses chosen in context.

A label is the sense itself or one of its hypernyms, within the bounds that `limits` sets. Verbs get one in
three rounds, and a verb that gets none is an outlier and keeps its own name:

1. Algorithm 2 within each supersense, over hypernyms that are specific: "scold" and "blame" to "criticize".
2. A verb left over joins the nearest label that is already in use, since hypernyms cross supersenses.
3. Algorithm 2 again for rare verbs still left, now with broad hypernyms: "wink" and "nod" to "communicate".
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from talegraph.english.grammar.prepositions import DIRECTIONS
from talegraph.english.verbs.hypernyms import EMPTY_WORDS
from talegraph.english.verbs.meanings import NEEDING_DIRECTION
from talegraph.english.wordnet.synsets import Synset
from talegraph.labels.limits import possible_labels, without_opposites
from talegraph.labels.paper.hypernyms import Verb, rank_hypernyms
from talegraph.labels.senses import choose_meanings
from talegraph.labels.uses import Label, Use
from talegraph.records.reading import Tokens

_RARE = 2  # uses at most
_MANY = 50  # verbs: fewer are easy to read as they are, and need no broad labels


def label_in_context(tokens: Tokens, uses: Sequence[Use]) -> list[Label]:
    meanings = choose_meanings(tokens, uses)
    verbs = [Verb(entry, (synset,)) if synset else None for entry, _, synset in meanings]
    shared = shared_labels(verb for verb in verbs if verb)
    labels = []
    for use, verb, (entry, supersense, synset) in zip(uses, verbs, meanings):
        word = _own_name(entry, use)
        if verb in shared:
            word, synset = shared[verb].word, shared[verb]
        labels.append(Label(supersense, _directed(word, use), synset.name if synset else ""))
    return labels


def _directed(word: str, use: Use) -> str:
    """ "Ann go Tom" needs its preposition: "go to", "go with" or "go from"."""
    preposition = DIRECTIONS.get(use.phrase.rpartition(" ")[2])
    return f"{word} {preposition}" if preposition and word in NEEDING_DIRECTION else word


def _own_name(entry: str, use: Use) -> str:
    if entry not in EMPTY_WORDS:
        return entry
    return f"{entry} someone" if use.phrase == entry else use.phrase


def shared_labels(occurrences: Iterable[Verb]) -> dict[Verb, Synset]:
    """The label of each verb that shares one. Each verb comes with a single synset."""
    counts = Counter(occurrences)
    members: dict[Synset, list[Verb]] = defaultdict(list)
    for supersense in sorted({verb.synsets[0].supersense for verb in counts}):
        _share([verb for verb in counts.elements() if verb.synsets[0].supersense == supersense], members)
    _join(_left_over(counts, members), members)
    if len(counts) >= _MANY:
        _share([verb for verb in _left_over(counts, members) if counts[verb] <= _RARE], members, broad=True)
    return {verb: label for label, verbs in members.items() for verb in verbs}


def _left_over(verbs: Iterable[Verb], members: dict[Synset, list[Verb]]) -> list[Verb]:
    labelled = {verb for group in members.values() for verb in group}
    return [verb for verb in verbs if verb not in labelled]


def _share(occurrences: list[Verb], members: dict[Synset, list[Verb]], *, broad: bool = False) -> None:
    """Run Algorithm 2 on each family of verbs with the same highest possible label, adding to `members`."""
    families = defaultdict(list)
    for verb in occurrences:
        if possible := possible_labels(verb.synsets[0], broad):
            families[possible[-1]].append(verb)
    labelled: set[Verb] = set()
    for family in families.values():
        for hypernym, voters in rank_hypernyms(family):
            free = [
                v for v in voters if v not in labelled and hypernym in possible_labels(v.synsets[0], broad)
            ]
            fitting = without_opposites(free, hypernym, beside=members.get(hypernym, []))
            if len({verb.lemma for verb in fitting}) > 1:
                members[hypernym] += fitting
                labelled.update(fitting)


def _join(verbs: list[Verb], members: dict[Synset, list[Verb]]) -> None:
    """The sense of another verb that is left over counts as a label in use."""
    outliers = {verb.synsets[0]: verb for verb in verbs}
    for verb in verbs:
        for hypernym in possible_labels(verb.synsets[0], False):
            owner = outliers.get(hypernym, verb)
            if hypernym in members or owner.lemma != verb.lemma:
                if without_opposites([verb], hypernym, beside=members.get(hypernym, [])):
                    members[hypernym].append(verb)
                break
