"""A question's n-grams, the classes that the router sends them to, and the sentences that share them."""

import numpy as np

from talegraph.mining.graphs.conceptual import conceptual_graphs
from talegraph.mining.ngrams import Ngram, conceptual_ngrams
from talegraph.mining.routing.router import Router, router_input
from talegraph.questions.retrieval.query import Question
from talegraph.search.index.ngram_tables import NgramTable, Objects
from talegraph.search.index.router import N


def question_ngrams(question: Question) -> list[Ngram]:
    graphs = conceptual_graphs(question.tokens, question.events, {})
    ngrams = [ngram for graph in graphs for ngram in conceptual_ngrams(graph, N)]
    return list(router_input(ngrams, plain_words(question.tokens.lemmas, question.tokens.pos), N))


def plain_words(lemmas: list[str], pos: list[str]) -> list[str]:
    return [lemma.lower() for lemma, tag in zip(lemmas, pos) if tag != "PUNCT"]


def class_probabilities(router: Router, classes: Objects, question: Question) -> np.ndarray:
    """In the order of `classes.names`. A class without any n-gram has none."""
    known = dict(zip(router.classes, router.probabilities(question_ngrams(question))))
    return np.array([known.get(name, 0.0) for name in classes.names])


def close_classes(probabilities: np.ndarray) -> list[int]:
    """The likeliest class, and up to two more that are at least a quarter as likely."""
    order = np.argsort(-probabilities, kind="stable")[:3].tolist()
    return [each for each in order if probabilities[each] >= probabilities[order[0]] / 4]


def overlapping_sentences(
    table: NgramTable, rows: np.ndarray, ngrams: list[Ngram], limit: int
) -> list[tuple[int, float]]:
    """The paper's search: a row for each of the sentences whose n-grams share most with the question's."""
    wanted = {word for ngram in ngrams for concept in ngram for word in concept.split()}
    present = np.unique(table.ngrams[rows]).tolist()
    shared = [concept for concept in present if not wanted.isdisjoint(table.concepts[concept].split())]
    sentences: dict[tuple[int, int], tuple[int, set[int]]] = {}
    for row in rows[np.isin(table.ngrams[rows], shared).any(axis=1)].tolist():
        _, concepts = sentences.setdefault((table.document[row], table.start[row]), (row, set()))
        concepts.update(table.ngrams[row].tolist())
    scored = [
        (row, float(table.rarity[sorted(found.intersection(shared))].sum()))
        for row, found in sentences.values()
    ]
    return sorted(scored, key=lambda pair: -pair[1])[:limit]
