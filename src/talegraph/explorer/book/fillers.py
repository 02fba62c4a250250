"""The words of every argument of a book at once, as search/events.py finds those of one argument.

That would take longer than all the rest of the page. A test holds the two together.
"""

import numpy as np

from talegraph.english.grammar.tags import NAMING_DEPRELS
from talegraph.records.arrays import runs
from talegraph.records.reading import Tokens
from talegraph.search.phrases import LEADING, QUOTATION_MARKS, WHOLE_NOUN


def phrases(
    tokens: Tokens, heads: np.ndarray, is_clause: np.ndarray, prepositions: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The first token of each head's phrase, and its last."""
    subtrees = _subtrees(tokens)
    first, last = np.where(
        is_clause, _unbroken(tokens, heads, subtrees[:, heads]), _nouns(tokens, subtrees)[:, heads]
    )
    _trim(tokens, first, last)
    opening = np.array(tokens.lower_strings, object)[tokens.word[first]]
    is_introduced = is_clause & (first < heads) & (opening == prepositions)
    follows_to = np.roll(tokens.with_tag("TO"), 1)
    follows_to[tokens.sentence_starts] = False
    return first + is_introduced - (is_clause & ~is_introduced & follows_to[first]), last


def naming_words(tokens: Tokens, heads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each head and the dependants that help to name it: the head's number, and the token."""
    is_naming = tokens.with_deprel(*NAMING_DEPRELS) & (tokens.head != np.arange(len(tokens)))
    naming = np.flatnonzero(is_naming)
    naming = naming[tokens.head[naming].argsort(kind="stable")]
    owners, places = runs(*(tokens.head[naming].searchsorted(heads, side) for side in ("left", "right")))
    return np.concatenate([np.arange(len(heads)), owners]), np.concatenate([heads, naming[places]])


def _subtrees(tokens: Tokens) -> np.ndarray:
    """(2, tokens): the first and the last token under each."""
    below = above = np.arange(len(tokens), dtype=np.int32)
    found = np.array([below, below])
    while (climbs := tokens.head[above] != above).any():
        below, above = below[climbs], tokens.head[above[climbs]]
        np.minimum.at(found[0], above, below)
        np.maximum.at(found[1], above, below)
    return found


def _unbroken(tokens: Tokens, heads: np.ndarray, clauses: np.ndarray) -> np.ndarray:
    (first, last), verbs = clauses, tokens.head[heads]
    marks = np.concatenate([[-1], np.flatnonzero(tokens.with_tag(*QUOTATION_MARKS)), [len(tokens)]])
    before = np.maximum(marks[marks.searchsorted(heads) - 1], np.where(verbs < heads, verbs, -1))
    after = np.minimum(marks[marks.searchsorted(heads, "right")], np.where(verbs > heads, verbs, len(tokens)))
    is_broken = (verbs != heads) & (first <= verbs) & (verbs <= last)
    return np.where(is_broken, [np.maximum(first, before + 1), np.minimum(last, after - 1)], clauses)


def _nouns(tokens: Tokens, subtrees: np.ndarray) -> np.ndarray:
    """The same, with only a noun's own dependants, as far as they run unbroken on each side."""
    numbers, found = np.arange(len(tokens), dtype=np.int32), []
    is_word, is_own = ~tokens.with_deprel("punct"), tokens.with_deprel(*WHOLE_NOUN)
    fitting = is_own, is_own | tokens.with_tag("POS")
    for side, fits, ends in zip((-1, 1), fitting, subtrees):
        away = side * (numbers - tokens.head)
        nearest_break, reach = np.full_like(numbers, len(tokens)), np.zeros_like(numbers)
        breaks = is_word & (away > 0) & ~fits
        np.minimum.at(nearest_break, tokens.head[breaks], away[breaks])
        kept = is_word & (away > 0) & (away < nearest_break[tokens.head])
        np.maximum.at(reach, tokens.head[kept], away[kept])
        found.append(np.where(reach, ends[numbers + side * reach], numbers))
    return np.array(found)


def _trim(tokens: Tokens, first: np.ndarray, last: np.ndarray) -> None:
    leads = tokens.with_deprel(*LEADING) & ~tokens.with_pos("SYM")
    trails = tokens.with_pos("PUNCT") | tokens.with_tag("POS")
    opens, closes = (tokens.among([bracket]).astype(np.int32) for bracket in "()")
    unclosed = np.append([0], (opens - closes).cumsum())
    while (moves := (first < last) & leads[first]).any():
        first += moves
    moving = np.arange(len(first))
    while len(moving := moving[(first[moving] < last[moving]) & trails[last[moving]]]):
        moving = moving[(closes[last[moving]] == 0) | (unclosed[last[moving] + 1] != unclosed[first[moving]])]
        last[moving] -= 1
