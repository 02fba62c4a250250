"""The terms by which sentences and questions meet: stems, characters' names, and WordNet senses."""

import gzip
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import filterfalse
from pathlib import Path

import Stemmer

from talegraph.english.folding import fold
from talegraph.english.grammar.function_words import STOP_WORDS
from talegraph.english.people.titles import TITLES
from talegraph.english.wordnet import synsets as wordnet
from talegraph.records.cast import Character
from talegraph.records.reading import Tokens

WORD = re.compile(r"[^\W_]+(?:[.,]\d+)*")
SIMILAR_WORDS = Path(__file__).with_name("similar-words.txt.gz")  # scripts/similar_words.py writes it

_SENSES_KEPT = 3
_ROOT = 5  # letters: enough to join "marry" to "marriage", and to pass over many misspellings


@lru_cache(maxsize=1 << 16)
def stems(text: str) -> tuple[str, ...]:
    """
    >>> stems("Café-owners' proposals")
    ('cafe', 'owner', 'propos')
    """
    bare = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text.casefold())))
    return tuple(Stemmer.Stemmer("english", 0).stemWords(WORD.findall(bare)))


def word_terms(tokens: Tokens) -> list[tuple[str, ...]]:
    """Each token's terms: none for a stop word, and several for "well-known"."""
    return list(map(terms_of_word, tokens.lemmas, tokens.pos))


@lru_cache(maxsize=1 << 16)
def terms_of_word(lemma: str, pos: str) -> tuple[str, ...]:
    is_empty = pos == "PUNCT" or (lemma.lstrip("'").lower() in STOP_WORDS and pos != "PROPN")
    return () if is_empty else stems(lemma)


@lru_cache(maxsize=1 << 14)
def name_term(name: str) -> str:
    """A whole name as one term, so that Mr. Bennet is not Mrs. Bennet."""
    return " ".join(stems(fold(name)))


def is_title(word: str) -> bool:
    return fold(word) in TITLES


def character_terms(characters: Sequence[Character]) -> dict[str, frozenset[str]]:
    """Each character's aliases, and those of their words that are nobody else's whole name."""
    names = {each.id: (each.name, *each.aliases) for each in characters}
    whole = {id_: {name_term(name) for name in aliases} - {""} for id_, aliases in names.items()}
    claims = Counter(term for terms in whole.values() for term in terms)
    found = {}
    for id_, aliases in names.items():
        words = {
            word for name in aliases for word in name.split() if word[0].isupper() and not is_title(word)
        }
        found[id_] = frozenset(
            whole[id_] | {stem for word in words for stem in stems(word) if not claims[stem]}
        )
    return found


def shared_stems(terms: frozenset[str]) -> set[str]:
    """The words of a character's names that are not their own terms, such as a title or a family's name."""
    return {stem for name in terms for stem in name.split()} - terms


def terms_in_name(terms: tuple[str, ...], own: frozenset[str]) -> tuple[str, ...]:
    """Of a word in the name of a character who has these terms: not those that are another's whole name."""
    return tuple(filterfalse(shared_stems(own).__contains__, terms))


@lru_cache(maxsize=1 << 16)
def sense_terms(lemma: str, pos: str, *, broader: bool = False) -> frozenset[str]:
    """What a word shares with its relatives: its first letters, and a noun's or verb's common senses.

    With `broader`, "murder" also has the sense of "kill".
    """
    if lemma in STOP_WORDS:
        return frozenset()
    roots = {f"root:{stem[:_ROOT]}" for stem in stems(lemma) if len(stem) >= _ROOT and stem.isalpha()}
    senses = wordnet.senses(lemma, pos.lower())[:_SENSES_KEPT] if pos in ("NOUN", "VERB") else ()
    synsets = [sense.synset for sense in senses]
    if broader and synsets:
        synsets += synsets[0].hypernyms[:1]
    return frozenset(roots | {f"sense:{synset.name}" for synset in synsets})


def similar_stems(stem: str) -> dict[str, float]:
    """Those of the words that are closest to it in meaning, each with a cosine.

    >>> "prison" in similar_stems("jail")
    True
    """
    lines = _similar_words()
    found, *fields = lines[min(bisect_left(lines, stem), len(lines) - 1)].split()
    pairs = zip(fields[::2], fields[1::2]) if found == stem else ()
    return {lines[int(line)].partition(" ")[0]: int(cosine) / 100 for line, cosine in pairs}


@cache
def _similar_words() -> list[str]:
    return gzip.decompress(SIMILAR_WORDS.read_bytes()).decode().split("\n")
