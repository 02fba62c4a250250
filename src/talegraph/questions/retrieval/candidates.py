"""Gather the sentences that could answer, from words, and from vectors and the router or the plot and ties.

In a novel, vectors for every sentence and a router would take longer than the build, and add little.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from talegraph.models.sbert import Sbert
from talegraph.questions.retrieval import routing
from talegraph.questions.retrieval.first_pass import Features, retrieve
from talegraph.questions.retrieval.keywords import Term, search_terms
from talegraph.questions.retrieval.matching import Match
from talegraph.questions.retrieval.query import Question
from talegraph.questions.story.facts import Known, look_up
from talegraph.search.index.catalogue import Catalogue
from talegraph.search.index.vectors import cosines

_ROUTER_DOUBT = 0.1  # probability that is spread over all classes, so that the router rules none out


@dataclass(frozen=True, eq=False)
class Candidates:
    """The sentences that could answer a question, by their numbers in the library."""

    catalogue: Catalogue
    question: Question
    terms: Sequence[Term]
    sentences: np.ndarray
    features: Features
    in_scene: np.ndarray  # (sentences, terms): how near each term is
    known: Known

    def match(self, candidate: int) -> Match:
        return Match(self.question, self.terms, self.catalogue.sentence(int(self.sentences[candidate])))


def gather(
    catalogue: Catalogue,
    question: Question,
    embedder: Sbert | None,
    optimiser: str,
    allowed: np.ndarray | None = None,
) -> Candidates | None:
    """None if no sentence has anything of the question. `allowed` marks the sentences that may answer."""
    index, terms = catalogue.index, search_terms(question, catalogue.index)
    if not (terms and len(index)):
        return None
    closeness = None
    if embedder:
        closeness = cosines(catalogue.vectors(embedder), embedder.sentence_vectors([question.text])[0])
    known = look_up(catalogue, question, terms) if index.is_fiction else Known()
    if allowed is not None:
        facts = (f._replace(sentences=tuple(n for n in f.sentences if allowed[n])) for f in known.facts)
        known = known._replace(facts=[fact for fact in facts if fact.sentences])
    tied = {sentence for fact in known.facts for sentence in fact.sentences}
    found, features, in_scene = retrieve(index, question, terms, closeness, tied, allowed)
    if not len(found):
        return None
    if index.is_fiction:
        features["shows_tie"] = np.isin(found, [*tied])
    else:
        router, classes = catalogue.router(optimiser), catalogue.objects("classes")
        routed = routing.class_probabilities(router, classes, question)
        features["router"] = np.log(routed[catalogue.class_of_sentence[found]] + _ROUTER_DOUBT / len(routed))
    return Candidates(catalogue, question, terms, found, features, in_scene, known)
