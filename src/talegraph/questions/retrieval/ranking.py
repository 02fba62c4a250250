"""Rank sentences in three passes, each dearer than the last and over fewer of them.

1. Words weigh the candidates, and in articles so do vectors and the router.
2. A shortlist is read for its events and for a phrase that could be the answer.
3. In articles, if no sentence leads clearly, the cross-encoder reads the contenders.

Each pass is a linear score whose softmax is the probability of being the sentence that answers.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from talegraph.mining.routing.gru import log_softmax
from talegraph.questions.answering.answers import answer_features
from talegraph.questions.genres import Genre
from talegraph.questions.models import Models
from talegraph.questions.retrieval.candidates import Candidates
from talegraph.questions.retrieval.first_pass import Features
from talegraph.questions.retrieval.matching import Match
from talegraph.search.phrases import Phrase
from talegraph.search.threads import on_every_core

Weights = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Weighed:
    """A sentence, and the score of each phrase in it as the answer."""

    match: Match
    phrases: Sequence[Phrase] = ()
    phrase_scores: np.ndarray = field(default_factory=lambda: np.zeros(0))


class Ranked(NamedTuple):
    number: int  # of the sentence, in the library
    probability: float
    weighed: Weighed
    in_scene: np.ndarray  # for each term: 1 if the sentence has it, less the farther off it is


def rank(candidates: Candidates, genre: Genre, models: Models, limit: int) -> tuple[np.ndarray, list[Ranked]]:
    """Each candidate's probability; and, the likeliest first, `limit` of them and the whole shortlist."""
    by, features = genre.weights, candidates.features
    scores = log_softmax(weigh(features, by["candidates" if "cosine" in features else "without_vectors"]))
    shortlist = shortlist_of(candidates, scores, genre)
    read = {each: read_phrases(candidates.match(each), genre) for each in shortlist.tolist()}
    scores = rescore(scores, shortlist, shortlist_features(list(read.values())), by["shortlist"])
    if genre.contenders and models.reranker:
        leaders = shortlist[genre.contenders.leaders(scores[shortlist])]
        if len(leaders) > 1:
            relevance = relevance_features([read[each] for each in leaders], models)
            scores = rescore(scores, leaders, relevance, by["contenders"])
    probabilities = np.exp(scores)
    return probabilities, [
        Ranked(
            int(candidates.sentences[each]),
            float(probabilities[each]),
            read.get(each) or Weighed(candidates.match(each)),
            candidates.in_scene[each],
        )
        for place, each in enumerate(np.argsort(-scores, kind="stable").tolist())
        if place < limit or each in read
    ]


def shortlist_of(candidates: Candidates, scores: np.ndarray, genre: Genre) -> np.ndarray:
    """The leaders, and whatever shows a tie or a plot event that is asked for."""
    return np.union1d(genre.shortlist.leaders(scores), np.flatnonzero(candidates.features["shows_tie"]))


def weigh(features: Features, by: Weights) -> np.ndarray:
    return np.array([by[name] for name in features]) @ np.array(list(features.values()), float)


def read_phrases(match: Match, genre: Genre) -> Weighed:
    return weigh_phrases(match, *answer_features(match), genre.weights["phrases"])


def weigh_phrases(match: Match, phrases: Sequence[Phrase], features: Features, by: Weights) -> Weighed:
    return Weighed(match, phrases, weigh(features, by)) if phrases else Weighed(match)


def rescore(scores: np.ndarray, chosen: np.ndarray, features: Features, by: Weights) -> np.ndarray:
    """Share out anew the probability that some candidates hold between them."""
    revised = scores.copy()
    among = log_softmax(weigh({"earlier": scores[chosen]} | features, by))
    revised[chosen] = among + np.logaddexp.reduce(scores[chosen])
    return revised


def shortlist_features(read: Sequence[Weighed]) -> Features:
    matches = [each.match for each in read]
    return {
        "best_phrase": np.array([np.logaddexp.reduce(each.phrase_scores, initial=0) for each in read]),
        "roles_agree": np.array([match.roles_agree for match in matches]),
        "refuted": np.array([match.refuted for match in matches]),
        "about_others": np.array([match.about_others for match in matches]),
    }


def relevance_features(contenders: Sequence[Weighed], models: Models) -> Features:
    return {
        "cross_encoder": np.array([*on_every_core(models.relevance, [each.match for each in contenders])])
    }
