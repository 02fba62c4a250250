"""The first stage of a search: evidence that arrays give for many sentences at once."""

from collections.abc import Sequence

import numpy as np

from talegraph.questions.index import Index, link_term, pair_terms
from talegraph.questions.keywords import Term
from talegraph.questions.kinds import ANSWERED_BY
from talegraph.questions.query import Question
from talegraph.questions.terms import word_terms

CANDIDATES = 60
_PERSON_BONUS = 0.15  # a hero's name is too common to weigh much, and yet must be there
SCENE = 6  # sentences on either side

Features = dict[str, np.ndarray]


def find_candidates(
    index: Index, question: Question, terms: Sequence[Term], cosines: np.ndarray | None
) -> tuple[np.ndarray, Features]:
    """The sentences worth weighing, and their features. BM25 here counts a term once in a sentence."""
    words, paragraphs = np.zeros(len(index)), np.zeros(len(index.paragraph_length))
    near = [index.holding(term.senses) for term in terms]
    for term, similar in zip(terms, near):
        words[np.setdiff1d(similar, term.sentences, assume_unique=True)] += term.weight / 2
        words[term.sentences] += term.weight + _PERSON_BONUS * (term.person and index.genre == "fiction")
        holders, counts = np.unique(index.paragraph[term.sentences], return_counts=True)
        paragraphs[holders] += term.weight * _saturated(counts, index.paragraph_length, holders)
    rough = words * _saturated(1, index.length, slice(None)) + paragraphs[index.paragraph] / 2
    if cosines is not None:
        rough += cosines
    found = np.argpartition(-rough, min(CANDIDATES, len(index) - 1))[:CANDIDATES]
    found = np.sort(found[rough[found] > 0])
    features = _word_features(index, terms, near, found) | _event_features(index, question, terms, found)
    features["paragraph_bm25"] = paragraphs[index.paragraph[found]]
    if cosines is not None:
        features["cosine"] = cosines[found]
        means = np.bincount(index.paragraph, cosines) / np.maximum(np.bincount(index.paragraph), 1)
        features["paragraph_cosine"] = means[index.paragraph[found]]
    return found, features


def _saturated(counts: np.ndarray | int, lengths: np.ndarray, which: np.ndarray | slice) -> np.ndarray:
    k1, b = 0.9, 0.4
    return counts * (k1 + 1) / (counts + k1 * (1 - b + b * lengths[which] / max(lengths.mean(), 1)))


def _counts(holders: Sequence[np.ndarray], start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """How many sentences of each range hold each term: (terms, ranges)."""
    start, end = start.astype(np.int32), end.astype(np.int32)
    rows = [each.searchsorted(end) - each.searchsorted(start) for each in holders]
    return np.array(rows, int).reshape(len(holders), len(start))


def _has(holders: Sequence[np.ndarray], found: np.ndarray) -> np.ndarray:
    return _counts(holders, found, found + 1) > 0


def _word_features(
    index: Index, terms: Sequence[Term], near: Sequence[np.ndarray], found: np.ndarray
) -> Features:
    weights, holders = np.array([term.weight for term in terms]), [term.sentences for term in terms]
    here = _has(holders, found)
    opening, closing = (
        index.document.searchsorted(index.document[found], side) for side in ("left", "right")
    )
    first, last = (index.paragraph.searchsorted(index.paragraph[found], side) for side in ("left", "right"))
    in_paragraph = _counts(holders, first, last)
    scene = _counts(holders, np.maximum(found - SCENE, opening), np.minimum(found + SCENE + 1, closing)) > 0
    nearby = _counts(holders, np.maximum(found - 2, opening), np.minimum(found + 3, closing)) > 0
    people, similar = np.array([term.person for term in terms]), _has(near, found) | here
    common = weights * ~people / max(weights @ ~people, 1e-9)
    voices = [index.holding(f"voice:{key}" for key in term.keys) for term in terms]
    return {
        "words": weights @ here,
        "words_only_here": weights @ (here / np.maximum(in_paragraph, 1)),
        "synonyms": weights @ (similar & ~here),
        "common_words": common @ similar,
        "people": people / max(people.sum(), 1) @ here,
        "people_nearby": people / max(people.sum(), 1) @ nearby,
        "every_word": similar.all(axis=0),
        "words_nearby": weights @ nearby,
        "words_just_before": weights @ ((_counts(holders, np.maximum(found - 1, first), found) > 0) & ~here),
        "words_in_scene": weights @ scene,
        "speakers": weights @ (_has(voices, found) & ~here),
        "length": np.log1p(index.length[found]),
    }


def _event_features(index: Index, question: Question, terms: Sequence[Term], found: np.ndarray) -> Features:
    def share(wanted: Sequence[Sequence[str]]) -> np.ndarray:
        return _has([index.holding(keys) for keys in wanted], found).sum(axis=0) / max(len(wanted), 1)

    pairs = pair_terms([term for word in word_terms(question.tokens) for term in word])
    links = [
        [link_term(event.verb, key) for key in term.keys]
        for event in question.events
        for term in terms
        if any(argument.token == term.token for argument in event.arguments)
    ]
    return {
        "word_pairs": share([[pair] for pair in pairs]),
        "verb_with_argument": share(links),
        "verb": share([[f"verb:{question.verb}"]]),
        "speech": share([["has:speech"]]),
        "kind_present": share([[f"kind:{kind}"] for kind in ANSWERED_BY[question.kind][0]]),
    }
