"""WordNet 3.0's nouns and verbs, from the tables that `scripts/wordnet_tables.py` writes.

>>> whisper = senses("whisper", "verb")[0].synset
>>> whisper.name, whisper.supersense
('whisper.v.01', 'verb.communication')
>>> [synset.word for synset in ancestors(whisper)][:3]
['whisper', 'speak', 'communicate']

Lemmas are in lower case, with `_` between words. `pos` is "noun" or "verb"; `is_lemma` and
`irregular_lemmas` also take "adj" and "adv".
"""

from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

from talegraph.english.wordnet.sorted_tables import lines_of, look_up
from talegraph.records.tagsets import NOUN_SUPERSENSES, VERB_SUPERSENSES

_SUPERSENSE_OF_FILE = dict(enumerate((*NOUN_SUPERSENSES, *VERB_SUPERSENSES), start=3))


class Synset(NamedTuple):
    name: str  # as in NLTK: "whisper.v.01"
    word: str  # a lemma in plain words: for a verb, the one that says this sense most clearly
    supersense: str  # "verb.communication"
    hypernym_rows: tuple[int, ...]
    antonym_rows: tuple[int, ...]

    @property
    def hypernyms(self) -> tuple["Synset", ...]:
        """Its direct hypernyms; for a named thing, what it is an instance of."""
        return tuple(_synset(self.supersense[:4], row) for row in self.hypernym_rows)

    @property
    def antonyms(self) -> tuple["Synset", ...]:
        return tuple(_synset(self.supersense[:4], row) for row in self.antonym_rows)


class Sense(NamedTuple):
    synset: Synset
    uses: int  # how often it was tagged in WordNet's concordances
    lexical_id: int  # tells a lemma's senses of one supersense apart in a sense key
    frames: frozenset[int]  # WordNet's sentence frames: 9 is "Somebody ----s somebody"


@cache
def _synset(pos: str, row: int) -> Synset:
    name, file, hypernyms, antonyms, word = lines_of(f"{pos}-synsets")[row].split("\t")
    return Synset(
        name,
        (word or name.rsplit(".", 2)[0]).replace("_", " "),
        _SUPERSENSE_OF_FILE[int(file)],
        tuple(map(int, hypernyms.split())),
        tuple(map(int, antonyms.split())),
    )


def synset_named(name: str) -> Synset:
    """The synset that NLTK gives for a name such as "love.v.01"."""
    lemma, letter, number = name.rsplit(".", 2)
    return senses(lemma, {"n": "noun", "v": "verb"}[letter])[int(number) - 1].synset


def is_lemma(word: str, pos: str) -> bool:
    return bool(look_up(f"{pos}-senses", word))


def irregular_lemmas(word: str, pos: str) -> list[str]:
    """The lemmas of a form that no rule gives: "go" for "went"."""
    return look_up(f"{pos}-exceptions", word)[1:]


def lemmas(pos: str, *, prefix: str = "") -> list[str]:
    lines = lines_of(f"{pos}-senses")
    return [
        line.partition("\t")[0]
        for line in lines[bisect_left(lines, prefix) : bisect_left(lines, prefix + "~")]
    ]


@lru_cache(maxsize=1 << 16)
def senses(lemma: str, pos: str) -> tuple[Sense, ...]:
    """A lemma's senses, the commonest first."""
    numbers = ([int(number) for number in field.split()] for field in look_up(f"{pos}-senses", lemma)[1:])
    return tuple(
        Sense(_synset(pos, row), uses, lexical_id, frozenset(frames))
        for row, uses, lexical_id, *frames in numbers
    )


@cache
def ancestors(synset: Synset) -> tuple[Synset, ...]:
    """The synset and all its hypernyms, the nearest first."""
    found = [synset]
    for known in found:
        found.extend(hypernym for hypernym in known.hypernyms if hypernym not in found)
    return tuple(found)


@cache
def depth(synset: Synset) -> int:
    """The length of the longest path to a root."""
    return max((depth(hypernym) + 1 for hypernym in synset.hypernyms), default=0)


def lowest_common_hypernyms(first: Synset, second: Synset) -> list[Synset]:
    """The deepest synsets at or above both, by name. Verbs have no common root, so there may be none."""
    common = set(ancestors(first)).intersection(ancestors(second))
    deepest = max(map(depth, common), default=0)
    return sorted(synset for synset in common if depth(synset) == deepest)
