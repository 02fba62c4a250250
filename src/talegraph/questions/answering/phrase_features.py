"""What speaks for a whole phrase as the answer: where it lies, and where it begins and ends.

`start`, `end` and `head` are tokens of the sentence, with a row a phrase, and so is each column returned.
"""

from collections.abc import Sequence

import numpy as np

from talegraph.english.grammar import prepositions
from talegraph.english.grammar.function_words import ARTICLES
from talegraph.questions.retrieval.first_pass import Features
from talegraph.questions.retrieval.matching import Match
from talegraph.search.index.kinds import is_date, kind_of_word

_OPENERS = (*ARTICLES, '"')
_STOPS = (",", "(", ")", ";", ":", '"')


def position_features(match: Match, start: np.ndarray, end: np.ndarray) -> Features:
    """Where the question's words lie around a phrase."""
    question, tokens = match.question, match.sentence.tokens
    left, right = np.zeros((2, len(match.terms), len(start)))
    for row, places in enumerate(match.places):
        for token in places:
            left[row] = np.maximum(left[row], (token < start) / np.sqrt(np.maximum(start - token, 1)))
            right[row] = np.maximum(right[row], (token >= end) / np.sqrt(np.maximum(token - end + 1, 1)))
    weights = np.array([term.weight for term in match.terms])
    comes_first = np.array(
        [question.inverted or term.token < (question.wh or 0) for term in match.terms], bool
    )
    matched = [token in match.exact for token in range(len(tokens))]
    inside = _count(matched, start, end)
    return _neighbours(match, start, end) | {
        "words_around": weights @ np.maximum(left, right),
        "words_on_their_side": weights @ np.where(comes_first[:, None], left, right),
        "words_inside": inside / (end - start),
        "any_word_inside": inside > 0,
        "word_just_after": np.append(matched, [False])[end],
    }


def _neighbours(match: Match, start: np.ndarray, end: np.ndarray) -> Features:
    """Whether the words next to a phrase are those next to the gap in the question."""
    question, asked = match.question, match.question.tokens
    lemmas = [lemma.lower() for lemma in match.sentence.tokens.lemmas]
    padded = np.array(["", *lemmas, ""], dtype=object)  # token t is at t + 1
    before, after = padded[start - np.isin(padded[start], _OPENERS)], padded[end + 1]
    last_word = next(
        (lemma.lower() for lemma, pos in zip(asked.lemmas[::-1], asked.pos[::-1]) if pos != "PUNCT"), None
    )
    next_word = next(iter(asked.lemmas[question.wh_end :]), None)
    focus = question.focus_noun
    return {
        "after_last_word": before == last_word,
        "after_preposition": before == (question.preposition or None),
        "after_cause": np.isin(before, [*prepositions.OF_CAUSE]) * (question.kind in ("reason", "manner")),
        "before_next_word": after == next_word,
        "before_focus": after == focus,
        "holds_focus": _count([lemma == focus for lemma in lemmas], start, end) > 0,
    }


def shape_features(match: Match, start: np.ndarray, end: np.ndarray, head: np.ndarray) -> Features:
    """Whether a phrase has the length and the contents that the question calls for."""
    question, tokens, length = match.question, match.sentence.tokens, end - start
    kind, focus = question.kind, question.focus_noun
    wordy = kind in ("reason", "manner", "action") or (kind == "thing" and focus is None)
    dates = [
        kind == "time" and is_date(tokens, each) and kind_of_word(tokens, each) == "time"
        for each in range(len(tokens))
    ]
    numbers = [pos == "NUM" and kind in ("time", "number") for pos in tokens.pos]
    return _edges(match, start, end, head) | {
        "length": np.log(length),
        "length_if_wordy": np.log(length) * wordy,
        "length_if_year": np.log(length) * (focus == "year"),
        "one_word": length == 1,
        "holds_stop": _count([word in _STOPS for word in tokens.words], start, end) > 0,
        "holds_date": _count(dates, start, end) > 0,
        "holds_number": _count(numbers, start, end) > 0,
    }


def _edges(match: Match, start: np.ndarray, end: np.ndarray, head: np.ndarray) -> Features:
    """Whether a phrase stops where the sentence does, or cuts something in two."""
    tokens = match.sentence.tokens
    words = np.array(["", *tokens.words, ""], dtype=object)  # token t is at t + 1
    pos = np.array(["PUNCT", *tokens.pos, "PUNCT"], dtype=object)
    before, first, last, after = start, start + 1, end, end + 1
    proper, numeric = pos == "PROPN", pos == "NUM"
    splits_run = (
        (proper[before] & proper[first]) | (proper[last] & proper[after]) | (numeric[last] & numeric[after])
    )
    conjuncts = np.bincount(tokens.head, [deprel == "conj" for deprel in tokens.deprels], len(tokens))
    return {
        "quoted": (words[before] == '"') & np.isin(words[after], ('"', ",", ".")),
        "ends_at_stop": pos[after] == "PUNCT",
        "cuts_name": splits_run | (words[before] == "-") | (words[after] == "-"),
        "cuts_list": (conjuncts[head] > 0) & (_count(pos[1:-1] == "CCONJ", start, end) == 0),
        "cuts_of": words[after] == "of",
    }


def _count(flags: Sequence[bool] | np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """How many tokens of each phrase are flagged."""
    sums = np.concatenate([[0], np.cumsum(flags)])
    return sums[end] - sums[start]
