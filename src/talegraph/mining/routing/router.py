"""The router: a compact recurrent network from n-grams to classes (the paper's Figure 2).

The network reads one concept a step; a concept of several words is the sum of their vectors. It learns
from single n-grams. A question's n-grams are fed in turn, and their probabilities are averaged.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.mining.ngrams import Ngram, window_ngrams
from talegraph.mining.routing import gru
from talegraph.mining.routing.optimisers import OPTIMISERS, Moments

UNITS = 64
BATCH = 256
EPOCHS = 5
FEWEST_STEPS, MOST_STEPS = 60, 1800  # the upper bound keeps training to seconds in any library

_CLASSES_A_STEP = 1500  # so many classes cost as much as the rest of a step
_WORDS_IN_A_CONCEPT = 3
_WORD_DROPOUT = 0.25  # a question shares only some of its words with the sentence that answers it


@dataclass(frozen=True, eq=False)
class Router:
    classes: tuple[str, ...]
    vocabulary: tuple[str, ...]  # the first is the blank, which also stands for unknown words
    weights: gru.Weights

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.vocabulary)}

    def encode(self, ngrams: Sequence[Ngram]) -> np.ndarray:
        """Word numbers, (n-grams, n, words in a concept)."""
        rows: dict[str, int] = {}
        concepts = np.array([[rows.setdefault(concept, len(rows)) for concept in ngram] for ngram in ngrams])
        words = np.zeros((len(rows), _WORDS_IN_A_CONCEPT), np.int32)
        for row, concept in zip(words, rows):
            parts = concept.split()[-_WORDS_IN_A_CONCEPT:]
            row[: len(parts)] = [self._numbers.get(part, 0) for part in parts]
        return words[concepts]

    def probabilities(self, ngrams: Sequence[Ngram]) -> np.ndarray:
        """The probability of each class. With no known word, all are alike."""
        words = self.encode(ngrams) if ngrams else np.zeros((0, 1, 1), np.int32)
        words = words[words.any(axis=(1, 2))]
        if not len(words):
            return np.ones(len(self.classes)) / max(len(self.classes), 1)
        scores = gru.log_probabilities(self.weights, _vectors(self.weights["words"], words.swapaxes(0, 1)))
        # In a product, one n-gram with a misleading word could veto the right class.
        return np.exp(scores, dtype=float).mean(axis=0)


def router_input(ngrams: Sequence[Ngram], words: Sequence[str], n: int) -> Sequence[Ngram]:
    """A question's n-grams, or its first n words when it has none."""
    return ngrams or window_ngrams(words[:n], n)


def train_router(
    ngrams: Sequence[Ngram],
    classes: Sequence[str],
    *,
    optimiser: str = "adam",
    seed: int = 0,
    steps: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> Router:
    """Learn to tell the class of each n-gram. The n-grams are all of one length."""
    chance = np.random.default_rng(seed)
    names, labels = np.unique(np.array(classes, dtype=object), return_inverse=True)
    concepts = {concept for ngram in ngrams for concept in ngram}
    vocabulary = ("", *sorted({word for concept in concepts for word in concept.split()}))
    weights = gru.initial_weights(UNITS, len(names), chance)
    weights["words"] = 0.01 * chance.standard_normal((len(vocabulary), UNITS), np.float32)
    weights["words"][0] = 0
    router = Router(tuple(names), vocabulary, weights)
    if len(names) < 2:
        return router
    words = router.encode(ngrams)
    steps = steps or _steps(len(ngrams), len(names))
    order = np.concatenate([chance.permutation(len(ngrams)) for _ in range(steps * BATCH // len(ngrams) + 1)])
    moments = {name: Moments(array) for name, array in weights.items()}
    for step, batch in enumerate(order[: steps * BATCH].reshape(steps, BATCH)):
        given = words[batch].swapaxes(0, 1)
        given = given * (chance.random(given.shape) >= _WORD_DROPOUT)
        _learn(weights, moments, given, labels[batch], optimiser, pace=1 - step / steps)
        if progress:
            progress((step + 1) / steps)
    return router


def _steps(examples: int, classes: int) -> int:
    affordable = MOST_STEPS * _CLASSES_A_STEP // (_CLASSES_A_STEP + classes)
    return max(FEWEST_STEPS, min(EPOCHS * examples // BATCH, affordable))


def _vectors(table: np.ndarray, words: np.ndarray) -> np.ndarray:
    vectors = table[words[..., 0]]
    for part in range(1, _WORDS_IN_A_CONCEPT):
        present = words[..., part] > 0
        vectors[present] += table[words[..., part][present]]
    return vectors


def _learn(
    weights: gru.Weights,
    moments: dict[str, Moments],
    words: np.ndarray,
    labels: np.ndarray,
    optimiser: str,
    pace: float,
) -> None:
    direction, rate, word_rate = OPTIMISERS[optimiser]
    _, gradients, d_inputs = gru.gradients(weights, _vectors(weights["words"], words), labels)
    for name, gradient in gradients.items():
        weights[name] -= pace * rate * direction(gradient, moments[name], slice(None))
    places = np.flatnonzero(words)
    rows, row_of_place = np.unique(words.ravel()[places], return_inverse=True)
    d_places = d_inputs.reshape(-1, UNITS)[places // _WORDS_IN_A_CONCEPT]
    d_words = np.zeros((len(rows), UNITS), np.float32)
    cells = row_of_place[:, None] * UNITS + np.arange(UNITS)  # adding whole rows takes NumPy's slow path
    np.add.at(d_words.ravel(), cells.ravel(), d_places.ravel())
    weights["words"][rows] -= pace * word_rate * direction(d_words, moments["words"], rows)
