"""Rank sentences in three passes, each dearer than the last and over fewer of them.

1. Words, vectors and the router weigh 60 candidates.
2. The likeliest few are read for their events and for a phrase that could be the answer.
3. If none leads clearly, the cross-encoder reads the leaders.

Each pass is a linear score whose softmax is the probability of being the sentence that answers.
Articles and fiction have weights of their own, which training/ranker.py and ranker_fiction.py fit.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from talegraph.mining.gru import log_softmax
from talegraph.questions.answers import answer_features
from talegraph.questions.matching import Match
from talegraph.questions.phrases import Phrase
from talegraph.questions.retrieval import Features
from talegraph.questions.sentences import Sentence

WEIGHTS = Path(__file__).with_name("weights.json")

# For each genre: how many sentences a pass reads at most, and the least probability worth reading.
_SHORTLIST = {"articles": (6, 0.01), "fiction": (40, 0.0001)}
_CONTENDERS = {"articles": (3, 0.03), "fiction": (12, 0.002)}


@dataclass(frozen=True, eq=False)
class Weighed:
    """A sentence, and the score of each phrase in it as the answer."""

    match: Match
    phrases: list[Phrase]
    phrase_scores: np.ndarray


@cache
def weights(genre: str) -> dict[str, dict[str, float]]:
    """By pass and feature."""
    return json.loads(WEIGHTS.read_bytes())[genre]


def weigh(features: Mapping[str, np.ndarray], by: Mapping[str, float]) -> np.ndarray:
    return np.array([by[name] for name in features]) @ np.array(list(features.values()), float)


def weigh_phrases(match: Match, by: Mapping[str, float]) -> Weighed:
    phrases, features = answer_features(match)
    return Weighed(match, phrases, weigh(features, by) if phrases else np.zeros(0))


def _leaders(scores: np.ndarray, most: int, floor: float) -> np.ndarray:
    order = np.argsort(-scores, kind="stable")[:most]
    return order[: max(1, int((scores[order] > np.log(floor)).sum()))]


def shortlist(scores: np.ndarray, genre: str) -> np.ndarray:
    return _leaders(scores, *_SHORTLIST[genre])


def contenders(scores: np.ndarray, genre: str) -> np.ndarray:
    return _leaders(scores, *_CONTENDERS[genre])


def shortlist_features(read: Sequence[Weighed]) -> Features:
    best = [np.logaddexp.reduce(each.phrase_scores, initial=0) for each in read]
    return {"best_phrase": np.array(best)} | event_features([each.match for each in read])


def event_features(matches: Sequence[Match]) -> Features:
    return {
        "roles_agree": np.array([max((e.agreeing for e in match.events), default=0) for match in matches]),
        "refuted": np.array([match.refuted for match in matches]),
        "about_others": np.array([match.about_others for match in matches]),
    }


def rescore(
    scores: np.ndarray, chosen: np.ndarray, features: Features, by: Mapping[str, float]
) -> np.ndarray:
    """Share out anew the probability that some candidates hold between them."""
    revised = scores.copy()
    among = log_softmax(weigh({"earlier": scores[chosen], **features}, by))
    revised[chosen] = among + np.logaddexp.reduce(scores[chosen])
    return revised


def rank(
    genre: str,
    features: Features,
    match_of: Callable[[int], Match],
    read_pairs: Callable[[list[str]], np.ndarray | None],
) -> tuple[np.ndarray, dict[int, Weighed]]:
    """Each candidate's log probability, and the phrases of those that were read."""
    by = weights(genre)
    stage = "candidates" if "cosine" in features else "candidates_without_vectors"
    scores = log_softmax(weigh(features, by[stage]))
    chosen = shortlist(scores, genre)
    read = {candidate: weigh_phrases(match_of(candidate), by["phrases"]) for candidate in chosen.tolist()}
    scores = rescore(scores, chosen, shortlist_features(list(read.values())), by["shortlist"])
    leaders = chosen[contenders(scores[chosen], genre)]
    if len(leaders) > 1:
        relevance = read_pairs([resolved_text(read[leader].match.sentence) for leader in leaders])
        if relevance is not None:
            scores = rescore(scores, leaders, {"cross_encoder": relevance}, by["contenders"])
    return scores, read


def resolved_text(sentence: Sentence) -> str:
    """The sentence with a name for the first pronoun of each character, and its speaker's before it."""
    tokens, text = sentence.tokens, sentence.book.analysis.document.text
    named = {
        name
        for token, each in sentence.references.items()
        if each.form == "name"
        for name in sentence.names(token)
    }
    pieces, done = [], int(tokens.start[0])
    for token, reference in sentence.references.items():
        names = sentence.names(token)
        if reference.form == "pronoun" and not named.issuperset(names) and tokens.start[token] >= done:
            named.update(names)
            pieces += [
                text[done : tokens.start[token]],
                " and ".join(names),
                "'s" * (tokens.tags[token] == "PRP$"),
            ]
            done = int(tokens.end[token])
    speaker = sentence.speaker()
    return (
        (f"{speaker}: " if speaker and speaker not in named else "")
        + "".join(pieces)
        + text[done : tokens.end[-1]]
    )
