"""Respell the verbs that the network would misread, where they stand between two people.

It takes "Ann FaceTimed Tom" for one name, and "Ann side-eyed Tom" for a description of Tom.
"""

import re
from dataclasses import replace

import numpy as np

from talegraph.english.verbs.coinages import AFTER_VERB, BEFORE_VERB, COINED_PASTS, VERB_ENDINGS
from talegraph.reader.tokenising.words import Words

_INNER_CAPITAL = re.compile(r"(?!Ma?c)[A-Z][a-z]*[A-Z][A-Za-z]*ed")


def respell_verbs(words: Words) -> Words:
    """
    >>> from talegraph.reader.tokenising.words import split_words
    >>> words = respell_verbs(split_words("Ann FaceTimed Tom, who high-fived her", [(0, 37)]))
    >>> [words.strings[word] for word in words.word]
    ['Ann', 'facetimed', 'Tom', ',', 'who', 'high-fived', 'her']
    """
    runs = [(first, last) for first, last in _odd_runs(words) if _is_between_people(words, first, last)]
    if not runs:
        return words
    strings = {string: number for number, string in enumerate(words.strings)}
    word, end, kept = words.word.copy(), words.end.copy(), np.ones(len(words), bool)
    for first, last in runs:
        verb = "".join(words.lower[first : last + 1]).replace("'d", "ed")
        word[first], end[first] = strings.setdefault(verb, len(strings)), words.end[last]
        kept[first + 1 : last + 1] = False
    return replace(
        words,
        strings=tuple(strings),
        word=word[kept],
        start=words.start[kept],
        end=end[kept],
        opens=words.opens[kept],
        paragraph_starts=(kept.cumsum(dtype=np.int32) - 1)[words.paragraph_starts],
    )


def last_part(word: str) -> str:
    """What the network is shown of a hyphenated verb: "eyed" for "side-eyed"."""
    return word.rpartition("-")[2] if word[0].islower() and word.endswith(VERB_ENDINGS) else word


def _odd_runs(words: Words) -> list[tuple[int, int]]:
    """The first and last word of each "Googled", "DM'd" and "high-fived"."""
    lower, glued = words.lower, words.start[1:] == words.end[:-1]
    coined = [
        string
        for string in words.strings
        if string[0].isupper() and (string.lower() in COINED_PASTS or _INNER_CAPITAL.fullmatch(string))
    ]
    runs = [(at, at) for at in np.flatnonzero(words.among(*coined)).tolist()]
    for at in np.flatnonzero(words.among("'d")[1:] & glued).tolist():
        if f"{lower[at]}ed" in COINED_PASTS and words.strings[words.word[at]].isupper():
            runs.append((at, at + 1))
    for at in np.flatnonzero(words.among("-")[1:-1] & glued[:-1] & glued[1:]).tolist():
        if lower[at + 2].endswith(VERB_ENDINGS) and not words.capitalised[at : at + 3].any():
            runs.append((at, at + 2))
    return runs


def _is_between_people(words: Words, first: int, last: int) -> bool:
    before, after = first - 1, last + 1
    if before < 0 or after == len(words) or first in words.paragraph_starts:
        return False
    has_subject = words.capitalised[before] or words.lower[before] in BEFORE_VERB
    return has_subject and (words.capitalised[after] or words.lower[after] in AFTER_VERB)
