"""The first pass of a search: evidence that arrays give for many sentences at once."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from talegraph.questions.genres import genre_of
from talegraph.questions.kinds import ANSWERED_BY
from talegraph.questions.retrieval.keywords import Term
from talegraph.questions.retrieval.query import Question
from talegraph.search.index.inverted import InvertedIndex
from talegraph.search.index.postings import argument_term, pair_term
from talegraph.search.index.terms import word_terms

Features = dict[str, np.ndarray]

_K1, _B = 0.9, 0.4  # of BM25
_PERSON_BONUS = 0.15  # a hero's name is too common to weigh much, and yet must be there
_NAMED_KIND_BONUS = 1.25  # a factor, for a sentence with a place name or a date when one is asked for
_NEARBY, _SCENE = 2, 10  # so many sentences away, a word counts half
_SPREAD = 0.5 ** (np.abs(np.arange(-_SCENE, _SCENE + 1)) / _SCENE * 2)


class Retrieved(NamedTuple):
    sentences: np.ndarray
    features: Features
    in_scene: np.ndarray  # (sentences, terms): 1 where a sentence has the term, less the farther off it is


def retrieve(
    index: InvertedIndex,
    question: Question,
    terms: Sequence[Term],
    cosines: np.ndarray | None,
    kept: Collection[int],
    allowed: np.ndarray | None = None,
) -> Retrieved:
    """The sentences worth weighing, with `kept` among them, and their features."""
    paragraphs = _paragraph_scores(index, terms)
    rough = _sentence_scores(index, terms) + paragraphs[index.paragraph] / 2
    if cosines is not None:
        rough += cosines
    if index.is_fiction:  # the question's words may lie anywhere in the scene
        closeness = np.array([closeness_to(term, index) for term in terms])
        rough += np.array([term.weight for term in terms]) @ closeness / 2
        rough += 2 * smoothed(rough, _SPREAD / _SPREAD.sum()) * (rough > 0)
        rough[index.holding([f"has:{question.kind}-name"])] *= _NAMED_KIND_BONUS
    if allowed is not None:
        rough[~allowed] = 0
    most = genre_of(index).candidates
    best = np.argpartition(-rough, min(most, len(index) - 1))[:most]
    found = np.union1d(best[rough[best] > 0], np.array([*kept], int)).astype(np.int32)
    candidates = _Sentences(index, found)
    away = candidates.distances([term.sentences for term in terms])
    related_away = candidates.distances([term.related for term in terms])
    features = (
        _word_features(candidates, terms, away, related_away)
        | _event_features(candidates, question, terms)
        | _answer_features(candidates, question, terms)
        | {"paragraph_bm25": paragraphs[index.paragraph[found]]}
    )
    if index.is_fiction:
        features |= _similarity_features(found, terms, closeness)
    if cosines is not None:
        features |= _vector_features(candidates, cosines)
    return Retrieved(found, features, _nearness(away, related_away, _SCENE).T)


def smoothed(table: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    """Each row convolved with a symmetric kernel. As a product of matrices it takes a fifth of the time.

    >>> smoothed(np.array([0, 4, 0, 0]), np.array([0.5, 1, 0.5])).tolist()
    [2.0, 4.0, 2.0, 0.0]
    """
    (*rows, size), reach = table.shape, len(kernel) // 2
    if not reach:
        return table * kernel
    padded = np.zeros((*rows, size // (2 * reach) + 2, 2 * reach))
    padded.reshape(*rows, -1)[..., reach : reach + size] = table
    away = np.arange(4 * reach)[:, None] - np.arange(2 * reach)
    band = np.append(kernel, np.zeros(4 * reach))[away]
    found = padded[..., :-1, :] @ band[: 2 * reach] + padded[..., 1:, :] @ band[2 * reach :]
    return found.reshape(*rows, -1)[..., :size]


def closeness_to(term: Term, index: InvertedIndex) -> np.ndarray:
    """For every sentence: 1 if it has the term, and less if it has only a relative or a similar word."""
    closeness = np.zeros(len(index), np.float32)
    closeness[term.related] = 0.5
    for stem, cosine in sorted(term.similar.items(), key=lambda pair: pair[1]):
        closeness[index.holding([stem])] = cosine
    closeness[term.sentences] = 1
    return closeness


def _similarity_features(found: np.ndarray, terms: Sequence[Term], closeness: np.ndarray) -> Features:
    """These stand in for sentence vectors. A term counts by the closest word to it in a sentence."""
    weights = np.array([term.weight * (not term.person) for term in terms])
    is_person = np.array([term.person for term in terms])
    weights /= weights.sum() or 1
    around = closeness.take(np.arange(-_SCENE, _SCENE + 1)[:, None] + found, axis=1, mode="clip")
    here, people = weights @ closeness[:, found], closeness[is_person][:, found].min(0, initial=1)
    return {
        "similar_words": here,
        "similar_words_together": here**2,
        "similar_words_with_people": here * people,
        "similar_words_in_scene": weights @ (around * _SPREAD[:, None]).max(1),
        "similar_words_dense": weights @ np.log1p(_SPREAD @ around),
    }


def _sentence_scores(index: InvertedIndex, terms: Sequence[Term]) -> np.ndarray:
    """BM25, counting a term once in a sentence, and its relative half."""
    scores, fiction = np.zeros(len(index)), index.is_fiction
    for term in terms:
        scores[term.related] += term.weight / 2
        scores[term.sentences] += term.weight / 2 + _PERSON_BONUS * (term.person and fiction)
    return scores * _saturated(1, index.length)


def _paragraph_scores(index: InvertedIndex, terms: Sequence[Term]) -> np.ndarray:
    scores = np.zeros(len(index.paragraph_length))
    for term in terms:
        counts = np.bincount(index.paragraph[term.sentences], minlength=len(scores))
        scores += term.weight * _saturated(counts, index.paragraph_length)
    return scores


def _saturated(counts: np.ndarray | int, lengths: np.ndarray) -> np.ndarray:
    return counts * (_K1 + 1) / (counts + _K1 * (1 - _B + _B * lengths / max(lengths.mean(), 1)))


class _Sentences:
    """Some sentences. The methods take the sorted sentences that hold each term: (terms, candidates)."""

    def __init__(self, index: InvertedIndex, found: np.ndarray) -> None:
        self.index, self.found = index, found

    @cached_property
    def document(self) -> tuple[np.ndarray, np.ndarray]:
        """The first sentence of each one's document, and the one after its last."""
        return self._bounds(self.index.document)

    @cached_property
    def paragraph(self) -> tuple[np.ndarray, np.ndarray]:
        return self._bounds(self.index.paragraph)

    def counts(self, holders: Sequence[np.ndarray], start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """How many sentences of a range round each candidate hold each term."""
        return self._table([each.searchsorted(end) - each.searchsorted(start) for each in holders])

    def have(self, holders: Sequence[np.ndarray]) -> np.ndarray:
        return self.counts(holders, self.found, self.found + 1) > 0

    def share(self, wanted: Sequence[Sequence[str]]) -> np.ndarray:
        """Of some terms, each with its spellings, the share that each candidate holds."""
        return self.have([self.index.holding(keys) for keys in wanted]).sum(axis=0) / max(len(wanted), 1)

    def distances(self, holders: Sequence[np.ndarray]) -> np.ndarray:
        """In sentences, to the nearest in the same document that holds each term."""
        opening, closing = self.document
        rows = []
        for each in holders:
            padded, at = np.concatenate([[-np.inf], each, [np.inf]]), each.searchsorted(self.found)
            back = np.where(padded[at] >= opening, self.found - padded[at], np.inf)
            ahead = np.where(padded[at + 1] < closing, padded[at + 1] - self.found, np.inf)
            rows.append(np.minimum(back, ahead))
        return self._table(rows)

    def _table(self, rows: list[np.ndarray]) -> np.ndarray:
        return np.array(rows).reshape(len(rows), len(self.found))

    def _bounds(self, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        own = groups[self.found]
        return groups.searchsorted(own).astype(np.int32), groups.searchsorted(own, "right").astype(np.int32)


def _nearness(away: np.ndarray, related_away: np.ndarray, half_life: int) -> np.ndarray:
    """A term's relative counts half as much as the term itself."""
    return (0.5 ** (away / half_life) + 0.5 ** (related_away / half_life)) / 2


def _word_features(
    candidates: _Sentences, terms: Sequence[Term], away: np.ndarray, related_away: np.ndarray
) -> Features:
    """Each is a weighted share of the question's terms: of all, of its common words, or of its people."""
    found, index = candidates.found, candidates.index
    weights, is_person = np.array([term.weight for term in terms]), np.array([term.person for term in terms])
    common = weights * ~is_person / max(weights @ ~is_person, 1e-9)
    people = is_person / max(is_person.sum(), 1)
    exact = [term.sentences for term in terms]
    here, related = away == 0, related_away == 0
    nearby, in_scene = _nearness(away, related_away, _NEARBY), _nearness(away, related_away, _SCENE)
    just_before = candidates.counts(exact, np.maximum(found - 1, candidates.paragraph[0]), found) > 0
    earlier_uses = candidates.counts(exact, candidates.document[0], found)
    voiced = candidates.have([index.holding(f"voice:{key}" for key in term.keys) for term in terms])
    return {
        "words": weights @ here,
        "words_only_here": weights @ (here / np.maximum(candidates.counts(exact, *candidates.paragraph), 1)),
        "words_just_before": weights @ (just_before & ~here),
        "words_nearby": weights @ nearby,
        "words_in_scene": weights @ in_scene,
        "synonyms": weights @ (related & ~here),
        "every_word": related.all(axis=0),
        "common_words": common @ related,
        "common_words_in_scene": common @ in_scene,
        "common_words_new": common @ (here / np.sqrt(1 + earlier_uses)),
        "people": people @ here,
        "people_nearby": people @ nearby,
        "people_in_scene": people @ in_scene,
        "speakers": weights @ (voiced & ~here),
        "length": np.log1p(index.length[found]),
    }


def _event_features(candidates: _Sentences, question: Question, terms: Sequence[Term]) -> Features:
    pairs = pairwise(term for word in word_terms(question.tokens) for term in word)
    links = [
        [argument_term(event.verb, key) for key in term.keys]
        for event in question.events
        for term in terms
        if any(argument.token == term.token for argument in event.arguments)
    ]
    return {
        "word_pairs": candidates.share([[pair_term(*pair)] for pair in pairs]),
        "verb_with_argument": candidates.share(links),
        "verb": candidates.share([[f"verb:{question.verb}"]]),
        "speech": candidates.share([["has:speech"]]),
        "asks": candidates.share([["has:question"]]),
        "unasserted": candidates.index.unasserted[candidates.found] / 100,
    }


def _answer_features(candidates: _Sentences, question: Question, terms: Sequence[Term]) -> Features:
    """Whether a sentence has anything of the kind that is asked for."""
    index, found, kind = candidates.index, candidates.found, question.kind
    asked_people = candidates.have([term.sentences for term in terms if term.person]).sum(axis=0)
    naming = index.naming[found]
    return {
        "kind_present": candidates.share([[f"kind:{each}"] for each in ANSWERED_BY[kind][0]]),
        "place_present": candidates.share([["has:place"]]) * (kind == "place"),
        "place_or_time_named": candidates.share([[f"has:{kind}-name"]]),
        "someone_else": (index.people[found] > asked_people) * (kind == "person"),
        "new_name": (naming > 0) / np.sqrt(np.maximum(naming, 1)) * (kind == "person"),
    }


def _vector_features(candidates: _Sentences, cosines: np.ndarray) -> Features:
    found, sums = candidates.found, np.concatenate([[0], np.cumsum(cosines)])
    opening, closing = candidates.document

    def mean(start: np.ndarray, end: np.ndarray) -> np.ndarray:
        return (sums[end] - sums[start]) / (end - start)

    return {
        "cosine": cosines[found],
        "paragraph_cosine": mean(*candidates.paragraph),
        "scene_cosine": mean(np.maximum(found - _SCENE, opening), np.minimum(found + _SCENE + 1, closing)),
    }
