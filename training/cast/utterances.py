"""Fit the scorer that tells speech and thought from narration."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from talegraph.cast.quotations.segments import cut_segments
from talegraph.cast.quotations.utterances import NARRATED, SPOKEN, THOUGHT
from talegraph.models.scorers import Scorer, stack
from training.cast.corpora import Labelled
from training.fitting import Settings, fit_classes

SETTINGS = Settings(hidden=(48,), steps=3000, batch=512, decay=0.2)
_CORPUS_WEIGHTS = {"pdnc": 0.1, "stories": 1.0, "sketches": 3.0, "restyled": 1.0}


class Pieces(NamedTuple):
    names: tuple[str, ...]
    table: np.ndarray
    classes: np.ndarray
    weights: np.ndarray


def label_segments(text: Labelled) -> Pieces:
    """PDNC labels only what has quotation marks, so beside a tag without them it says nothing. Nor does it
    of a whole sentence in marks that has no label, since it leaves out some speakers."""
    document, reading = text.book
    segments, tokens = cut_segments(document, reading), reading.tokens
    by_position = np.full(len(document.text), NARRATED)
    for speech in text.labels.speeches:
        by_position[speech.start : speech.end] = THOUGHT if speech.thought else SPOKEN
    classes = by_position[(tokens.start[segments.start] + tokens.end[segments.end - 1] - 1) // 2]
    features, weights = segments.features, np.full(len(classes), _CORPUS_WEIGHTS[text.corpus])
    if text.corpus == "pdnc":
        beside_tag = features["the paragraph: bare tag"] | features["the paragraph: tag of thought"]
        weights *= (segments.quotation >= 0) | ~(beside_tag | (classes != NARRATED))
        sentence = features["the words: a subject"] | features["the words: ends in a question"]
        weights *= ~(
            (segments.quotation >= 0) & (classes == NARRATED) & sentence & features["the words: capital"]
        )
    return Pieces(
        tuple(features), stack(features, tuple(features)).astype(np.float16, order="C"), classes, weights
    )


def fit_utterances(pieces: Iterable[Pieces]) -> Scorer:
    names, *columns = zip(*pieces)
    return fit_classes(names[0], *map(np.concatenate, columns), SETTINGS)
