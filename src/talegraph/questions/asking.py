"""Answer a question, by hybrid search or by the paper's route alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from talegraph.questions.aggregation.answers import answer_about_novel
from talegraph.questions.answering.conclusion import Answer, conclude, source_first
from talegraph.questions.models import Models
from talegraph.questions.replies import LikelyClass, Reply
from talegraph.questions.retrieval import routing
from talegraph.questions.retrieval.candidates import gather
from talegraph.questions.retrieval.keywords import search_terms
from talegraph.questions.retrieval.matching import Match
from talegraph.questions.retrieval.query import Question
from talegraph.questions.retrieval.ranking import Ranked, rank, read_phrases
from talegraph.search.clusters import shared_by
from talegraph.search.events import describe_event
from talegraph.search.index.catalogue import Catalogue
from talegraph.search.index.ngram_tables import table_of
from talegraph.search.index.router import N
from talegraph.search.results import Cluster, FoundEvent

_CLASSES_SHOWN = 5
_EVENTS_OF_A_PASSAGE = 3
_SHARING = 5  # a novel's best sentences, in which clusters are sought


class Options(NamedTuple):
    optimiser: str
    limit: int
    since: Mapping[str, int]  # by document, the first chapter that counts; with any, no other document does
    events: bool  # whether the reply has its events and clusters


def ask_by_search(catalogue: Catalogue, question: Question, models: Models, options: Options) -> Reply:
    index, (optimiser, limit, since, _) = catalogue.index, options
    allowed = _allowed(index.documents, index.document, index.chapter, since)
    candidates = gather(catalogue, question, models.embedder, optimiser, allowed)
    if candidates is None:
        return replace(_reply(catalogue, question, None, [], np.zeros(0), options), warnings=models.warnings)
    if index.is_fiction:
        probabilities, ranked, answer = answer_about_novel(candidates, limit)
    else:
        probabilities, ranked = rank(candidates, models, limit)
        answer = conclude(ranked, models)
    classes = np.bincount(catalogue.class_of_sentence[candidates.sentences], probabilities)
    reply = _reply(catalogue, question, answer, source_first(ranked, answer), classes, options)
    return replace(reply, warnings=models.warnings)


def ask_by_paper(catalogue: Catalogue, question: Question, options: Options) -> Reply:
    """The router picks classes, and within them the sentences that share most of the n-grams come first."""
    optimiser, limit, since, _ = options
    table, objects = catalogue.table(N), catalogue.objects("classes")
    routed = routing.class_probabilities(catalogue.router(optimiser), objects, question)
    classes = objects.of(table.document, table.chapter)
    allowed = _allowed(table.documents, table.document, table.chapter, since)
    if not allowed.all():
        routed = routed * np.isin(np.arange(len(routed)), classes[allowed])
    rows = np.flatnonzero(np.isin(classes, routing.close_classes(routed)) & allowed)
    overlaps = routing.overlapping_sentences(table, rows, routing.question_ngrams(question), limit)
    terms, total = search_terms(question, catalogue.index), sum(overlap for _, overlap in overlaps)
    ranked = []
    for row, overlap in overlaps:
        number = catalogue.index.sentence_at(table.documents[table.document[row]], table.start[row])
        match = Match(question, terms, catalogue.sentence(number))
        ranked.append(Ranked(number, overlap / total, read_phrases(match)))
    answer = conclude(ranked, Models())  # by the words of the first sentence
    return _reply(catalogue, question, answer, source_first(ranked, answer), routed, options)


def _allowed(
    ids: Sequence[str], document: np.ndarray, chapter: np.ndarray, since: Mapping[str, int]
) -> np.ndarray:
    """For rows of an index, by their documents' numbers and their chapters. From chapter 1, all count."""
    firsts = np.array([since.get(id_, np.inf) if since else 0 for id_ in ids])
    return chapter >= np.where(firsts > 1, firsts, 0)[document]


def _reply(
    catalogue: Catalogue,
    question: Question,
    answer: Answer | None,
    ranked: Sequence[Ranked],
    classes: np.ndarray,
    options: Options,
) -> Reply:
    names = catalogue.objects("classes").names
    likely = [each for each in np.argsort(-classes, kind="stable")[:_CLASSES_SHOWN] if classes[each] > 0]
    close = routing.close_classes(classes) if likely and options.events else []
    shown = ranked[: options.limit]
    return Reply(
        question=question.text,
        answer=answer.text if answer else None,
        confidence=answer.confidence if answer else None,
        classes=tuple(LikelyClass(names[each], float(classes[each])) for each in likely),
        passages=tuple(each.weighed.match.sentence.passage(each.probability) for each in shown),
        events=tuple(
            event for each in shown if options.events for event in _telling_events(each.weighed.match)
        ),
        clusters=_shared(catalogue, question, close, ranked) if len(close) > 1 else (),
        reason=None if answer else _why_not(ranked, catalogue.index.is_fiction),
    )


def _shared(
    catalogue: Catalogue, question: Question, classes: Sequence[int], ranked: Sequence[Ranked]
) -> tuple[Cluster, ...]:
    """Any two chapters of a novel share its heroine's doings, so there only the best sentences count."""
    is_fiction, of_sentence = catalogue.index.is_fiction, catalogue.class_of_sentence
    leading = [each for each in ranked[:_SHARING] if of_sentence[each.number] in classes]
    if is_fiction and len({of_sentence[each.number] for each in leading}) < 2:
        return ()
    asked = {concept for ngram in routing.question_ngrams(question) for concept in ngram}
    if not is_fiction:
        return shared_by(catalogue, catalogue.table(2), classes, asked, only_asked=False)
    table = table_of([each.weighed.match.sentence for each in leading], catalogue.index.documents, 2)
    return shared_by(catalogue, table, classes, asked - catalogue.names.keys(), only_asked=True)


def _telling_events(match: Match) -> list[FoundEvent]:
    """The events that have the question's verb, or else those with most of its other words."""
    events = match.sentence.events

    def shared(token: int) -> int:
        return sum(argument.token in match.exact for argument in events[token].arguments)

    with_verb = [found.event.token for found in match.events]
    telling = with_verb or sorted(filter(shared, events), key=shared, reverse=True) or list(events)[:1]
    return [describe_event(match.sentence, events[token]) for token in telling[:_EVENTS_OF_A_PASSAGE]]


def _why_not(ranked: Sequence[Ranked], is_fiction: bool) -> str:
    """A novel may well hold the answer, in other words or spread over a scene."""
    statuses = [
        found.event.status
        for nearest in ranked[:1]
        for found in nearest.weighed.match.events
        if not found.possible and not found.clashing and found.event.status != "asserted"
    ]
    reason = f" In the nearest sentence the event is {statuses[0]}." if statuses else ""
    if is_fiction and ranked:
        return f"No short answer is sure enough: read the passages.{reason}"
    return f"Nothing in the library supports an answer.{reason}"
