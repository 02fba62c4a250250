"""The downloaded models that a search uses, and doing without those that cannot be had."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from talegraph.errors import MissingPartError
from talegraph.models import sbert
from talegraph.questions.genres import FICTION, Genre
from talegraph.questions.retrieval import cross_encoder

if TYPE_CHECKING:
    from talegraph.questions.retrieval.matching import Match


@dataclass(frozen=True)
class Models:
    embedder: sbert.Sbert | None = None
    reranker: cross_encoder.CrossEncoder | None = None
    warnings: tuple[str, ...] = ()

    def relevance(self, match: "Match") -> float:
        """The cross-encoder's log odds that the sentence bears on the question."""
        if self.reranker is None:
            return -np.inf
        return self.reranker.score(match.question.text, match.sentence.resolved_text())


def load_models(genre: Genre) -> Models:
    """Whichever of those for the genre can be had, with a warning for what is missing. Fiction uses none."""
    if genre is FICTION:
        return Models()
    try:
        embedder = sbert.load()
    except MissingPartError as error:
        return Models(warnings=(f"Answering from words and events alone, since {error}.",))
    try:
        return Models(embedder, cross_encoder.load())
    except MissingPartError as error:
        return Models(embedder, warnings=(f"Answering without the cross-encoder, since {error}.",))
