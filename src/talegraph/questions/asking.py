"""Answer a question, by hybrid search or by the paper's route alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from talegraph.errors import MissingPartError
from talegraph.lexicon import sbert
from talegraph.questions import cross_encoder
from talegraph.questions.clusters import shared_by
from talegraph.questions.conclusion import conclude
from talegraph.questions.event_search import describe_event
from talegraph.questions.indexes import Indexes
from talegraph.questions.keywords import Term, search_terms
from talegraph.questions.matching import Match
from talegraph.questions.query import Question
from talegraph.questions.ranking import Weighed, rank, resolved_text, weigh_phrases, weights
from talegraph.questions.replies import FoundEvent, LikelyClass, Reply
from talegraph.questions.retrieval import Features, find_candidates
from talegraph.questions.routing import (
    N,
    class_probabilities,
    close_classes,
    overlapping_sentences,
    question_ngrams,
)
from talegraph.questions.vectors import cosines

_CLASSES_SHOWN = 5
_EVENTS_OF_A_PASSAGE = 3


@dataclass(frozen=True)
class Models:
    embedder: sbert.Sbert | None = None
    reranker: cross_encoder.CrossEncoder | None = None
    warnings: tuple[str, ...] = ()


def load_models() -> Models:
    """Whichever of the two can be had, with a warning for what is missing."""
    try:
        embedder = sbert.load()
    except MissingPartError as error:
        return Models(warnings=(f"Answering from words and events alone, since {error}.",))
    try:
        return Models(embedder, cross_encoder.load())
    except MissingPartError as error:
        return Models(embedder, warnings=(f"Answering without the cross-encoder, since {error}.",))


def gather(
    indexes: Indexes, question: Question, terms: Sequence[Term], model: sbert.Sbert | None, routed: np.ndarray
) -> tuple[np.ndarray, Features]:
    """Candidate sentences and their features. `routed` is the router's probability for each class."""
    closeness = (
        cosines(indexes.vectors(model), model.sentence_vectors([_gist(indexes, question, terms)])[0])
        if model
        else None
    )
    found, features = find_candidates(indexes.terms, question, terms, closeness)
    features["router"] = np.log(routed[indexes.class_of_sentence[found]] + 0.1 / len(routed))
    return found, features


def _gist(indexes: Indexes, question: Question, terms: Sequence[Term]) -> str:
    """What is embedded. In fiction a name would draw every sentence that has it, so it becomes "them"."""
    if indexes.terms.genre != "fiction":
        return question.text
    tokens, people = question.tokens, {term.token for term in terms if term.person}

    words = [
        "them" if token in people else word
        for token, word in enumerate(tokens.words)
        if token in people or not (tokens.pos[token] == "PROPN" and tokens.heads[token] in people)
    ]
    return " ".join(words).replace("them 's", "their")


def ask_by_search(indexes: Indexes, question: Question, models: Models, optimiser: str, limit: int) -> Reply:
    terms = search_terms(question, indexes.terms)
    routed = class_probabilities(indexes.router(optimiser), indexes.objects("classes"), question)
    found, features = (
        gather(indexes, question, terms, models.embedder, routed)
        if terms and len(indexes.terms)
        else ((), {})
    )
    if not len(found):
        return _reply(indexes, question, [], np.zeros(0), models, limit)

    @cache
    def match_of(candidate: int) -> Match:
        return Match(question, terms, indexes.sentence(int(found[candidate])))

    def read_pairs(sentences: list[str]) -> np.ndarray | None:
        return models.reranker.scores(question.text, sentences) if models.reranker else None

    scores, read = rank(indexes.terms.genre, features, match_of, read_pairs)
    order, probabilities = np.argsort(-scores, kind="stable").tolist(), np.exp(scores)
    ranked = [
        (
            float(probabilities[candidate]),
            read.get(candidate) or Weighed(match_of(candidate), [], np.zeros(0)),
        )
        for place, candidate in enumerate(order)
        if place < limit or candidate in read
    ]
    classes = np.bincount(indexes.class_of_sentence[found], probabilities, len(routed))
    return _reply(indexes, question, ranked, classes, models, limit)


def ask_by_paper(indexes: Indexes, question: Question, optimiser: str, limit: int) -> Reply:
    """The router picks classes, and within them the sentences that share most of the n-grams come first."""
    table, objects = indexes.table(N), indexes.objects("classes")
    routed = class_probabilities(indexes.router(optimiser), objects, question)
    rows = np.flatnonzero(np.isin(objects.of(table.document, table.chapter), close_classes(routed)))
    terms, ranked = search_terms(question, indexes.terms), []
    overlaps = overlapping_sentences(table, rows, question_ngrams(question), limit)
    for row, overlap in overlaps:
        book = indexes.book(table.documents[table.document[row]])
        match = Match(question, terms, book.sentence(book.number_at(table.start[row])))
        ranked.append(
            (
                overlap / sum(each for _, each in overlaps),
                weigh_phrases(match, weights(indexes.terms.genre)["phrases"]),
            )
        )
    return _reply(indexes, question, ranked, routed, Models(), limit)


def _reply(
    indexes: Indexes,
    question: Question,
    ranked: list[tuple[float, Weighed]],
    classes: np.ndarray,
    models: Models,
    limit: int,
) -> Reply:
    def relevance(match: Match) -> float:
        model = models.reranker
        return model.score(question.text, resolved_text(match.sentence)) if model else -np.inf

    answer = conclude(ranked, relevance, indexes.terms.genre)
    if answer:
        ranked.insert(0, ranked.pop(answer.source))
    names = indexes.objects("classes").names
    likely = [each for each in np.argsort(-classes, kind="stable")[:_CLASSES_SHOWN] if classes[each] > 0]
    close = close_classes(classes) if likely else []
    return Reply(
        question.text,
        answer.text if answer else None,
        tuple(LikelyClass(names[each], float(classes[each])) for each in likely),
        tuple(weighed.match.sentence.passage(probability) for probability, weighed in ranked[:limit]),
        tuple(event for _, weighed in ranked[:limit] for event in _telling_events(weighed.match)),
        shared_by(indexes, close, question_ngrams(question)) if len(close) > 1 else (),
        None if answer else _why_not(ranked),
        models.warnings,
    )


def _telling_events(match: Match) -> list[FoundEvent]:
    """The events that have the question's verb, or else those with most of its other words."""

    def shared(token: int) -> int:
        return sum(argument.token in match.exact for argument in events[token].arguments)

    events = match.sentence.events
    telling = [found.event.token for found in match.events] or sorted(
        filter(shared, events), key=shared, reverse=True
    )
    chosen = (telling or list(events)[:1])[:_EVENTS_OF_A_PASSAGE]
    return [describe_event(match.sentence, events[token]) for token in chosen]


def _why_not(ranked: Sequence[tuple[float, Weighed]]) -> str:
    statuses = [
        found.event.status
        for _, weighed in ranked[:1]
        for found in weighed.match.events
        if not found.possible and not found.clashing and found.event.status != "asserted"
    ]
    reason = f" In the nearest sentence the event is {statuses[0]}." if statuses else ""
    return f"Nothing in the library supports an answer.{reason}"
