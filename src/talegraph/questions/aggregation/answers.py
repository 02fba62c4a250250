"""Rank a novel's sentences and give its short answer, or none.

A novel seldom says a thing once and in the question's words. So the answer is an entity, for which many
sentences can speak, and it is given only where such answers are nearly always right.
"""

from collections.abc import Sequence

import numpy as np

from talegraph.english.grammar.function_words import STOP_WORDS
from talegraph.english.people.nouns import VAGUE_NOUNS
from talegraph.english.people.pronouns import PRONOUNS
from talegraph.models.scorers import log_softmax
from talegraph.questions.aggregation.choosing import choose, sentence_features, shipped_scorers
from talegraph.questions.aggregation.evidence import gather_evidence
from talegraph.questions.answering.conclusion import Answer, yes_or_no
from talegraph.questions.genres import FICTION
from talegraph.questions.retrieval.candidates import Candidates
from talegraph.questions.retrieval.matching import Match
from talegraph.questions.retrieval.ranking import Ranked, Weighed, rescore, weigh
from talegraph.questions.story.answers import answer_from_story
from talegraph.search.index.terms import stems

LEAST_CONFIDENCE = 0.6  # training/ranking/fiction.py shows what others would give

_UNTELLING = frozenset(stems(" ".join(sorted({*STOP_WORDS, *PRONOUNS, *VAGUE_NOUNS}))))
_WHEN_STATED = 0.7  # the confidence of a yes or no
_CLEAR_LEAD = 5  # times the probability of the sentences that say the opposite


def answer_about_novel(candidates: Candidates, limit: int) -> tuple[np.ndarray, list[Ranked], Answer | None]:
    """Each candidate's probability, at least `limit` of the likeliest in order, and the answer."""
    scores = log_softmax(weigh(candidates.features, FICTION.weights["without_vectors"]))
    evidence = gather_evidence(candidates, scores)
    if evidence:
        choice = choose(evidence.tables, shipped_scorers())
        features = sentence_features(choice, evidence.read)
        scores = rescore(scores, evidence.read, features, FICTION.weights["answers"])
    probabilities, order = np.exp(scores), np.argsort(-scores, kind="stable")

    def ranked(each: int) -> Ranked:
        number, weighed = int(candidates.sentences[each]), Weighed(candidates.match(each))
        return Ranked(number, float(probabilities[each]), weighed)

    is_kept = candidates.features["shows_tie"].copy()
    is_kept[order[:limit]] = is_kept[FICTION.shortlist.leaders(scores)] = True
    leaders = [*map(ranked, order[is_kept[order]])]
    answer = answer_from_story(candidates, leaders)
    if answer is None and candidates.question.kind == "truth":
        answer = _stated(leaders)
    elif answer is None and evidence and choice.confidence >= LEAST_CONFIDENCE:
        text, source = evidence.wording(choice.best), ranked(evidence.tables.candidate[choice.best])
        answer = (
            Answer(text, choice.confidence, [source]) if is_news(text, candidates.question.text) else None
        )
    return probabilities, leaders, answer


def is_news(answer: str, question: str) -> bool:
    """
    >>> [is_news(each, "Who is Ada's father?") for each in ("my father", "the man", "Ada's butler")]
    [False, False, True]
    """
    return not set(stems(answer)) <= {*stems(question), *_UNTELLING}


def _stated(leaders: Sequence[Ranked]) -> Answer | None:
    """Yes or no, if a sentence has the question's very event and none as likely says the opposite."""
    said = [(word, each) for each in leaders for word in yes_or_no(each.weighed.match)]
    for word, source in said:
        votes, against = (sum(e.probability for w, e in said if (w == word) is own) for own in (True, False))
        if votes > _CLEAR_LEAD * against and _names_everyone(source.weighed.match):
            return Answer(word, _WHEN_STATED, [source])
    return None


def _names_everyone(match: Match) -> bool:
    """A yes or no must not hang on a pronoun, since some "she" in a novel does nearly everything."""
    pos = match.sentence.tokens.pos
    people = (places for term, places in zip(match.terms, match.places) if term.person)
    return all(any(pos[token] != "PRON" for token in places) for places in people)
