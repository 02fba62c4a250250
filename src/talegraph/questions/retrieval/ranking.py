"""Rank the sentences of articles in three passes, each dearer than the last and over fewer of them.

1. Words, vectors and the router weigh the candidates.
2. A shortlist is read for its events and for a phrase that could be the answer.
3. If no sentence leads clearly, the cross-encoder reads the contenders.

Each pass is a linear score whose softmax is the probability of being the sentence that answers.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import log_softmax
from talegraph.questions.answering.answers import answer_features
from talegraph.questions.genres import ARTICLES, CONTENDERS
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


def rank(candidates: Candidates, models: Models, limit: int) -> tuple[np.ndarray, list[Ranked]]:
    """Each candidate's probability; and, the likeliest first, `limit` of them and the whole shortlist."""
    by, features = ARTICLES.weights, candidates.features
    scores = log_softmax(weigh(features, by["candidates" if "cosine" in features else "without_vectors"]))
    shortlist = np.sort(ARTICLES.shortlist.leaders(scores))
    read = {each: read_phrases(candidates.match(each)) for each in shortlist.tolist()}
    scores = rescore(scores, shortlist, shortlist_features(list(read.values())), by["shortlist"])
    if models.reranker:
        leaders = shortlist[CONTENDERS.leaders(scores[shortlist])]
        if len(leaders) > 1:
            relevance = relevance_features([read[each] for each in leaders], models)
            scores = rescore(scores, leaders, relevance, by["contenders"])
    probabilities = np.exp(scores)
    return probabilities, [
        Ranked(
            int(candidates.sentences[each]),
            float(probabilities[each]),
            read.get(each) or Weighed(candidates.match(each)),
        )
        for place, each in enumerate(np.argsort(-scores, kind="stable").tolist())
        if place < limit or each in read
    ]


def weigh(features: Features, by: Weights) -> np.ndarray:
    return np.array([by[name] for name in features]) @ np.array(list(features.values()), float)


def read_phrases(match: Match) -> Weighed:
    return weigh_phrases(match, *answer_features(match), ARTICLES.weights["phrases"])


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
