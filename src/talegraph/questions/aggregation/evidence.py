"""Gather the mentions of the likeliest sentences by entity, with the features of both."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from talegraph.questions.aggregation.choosing import Tables
from talegraph.questions.aggregation.entity_features import (
    company_features,
    question_features,
    scene_features,
    story_features,
)
from talegraph.questions.aggregation.excerpt import Excerpt
from talegraph.questions.aggregation.mention_features import mention_features, term_groups
from talegraph.questions.aggregation.mentions import Mentions, possible_answers, wording
from talegraph.questions.retrieval.candidates import Candidates
from talegraph.questions.retrieval.first_pass import closeness_to
from talegraph.questions.retrieval.matching import Match

SENTENCES_READ = 64


@dataclass(frozen=True, eq=False)
class Evidence:
    """That of one book."""

    excerpt: Excerpt
    mentions: Mentions
    read: np.ndarray  # the excerpt's sentences, among the candidates
    tables: Tables
    match: Callable[[int], Match]  # of a candidate

    def wording(self, mention: int) -> str:
        excerpt, token = self.excerpt, self.mentions.token[mention]
        sentence = self.match(int(self.tables.candidate[mention])).sentence
        return wording(
            sentence, int(excerpt.tokens[token]), self.mentions.entity[mention], excerpt.question.kind
        )


def gather_evidence(candidates: Candidates, scores: np.ndarray) -> Evidence | None:
    """From the book that is likeliest to hold the answer. `scores` are the sentences' log probabilities."""
    catalogue, index, sentences = candidates.catalogue, candidates.catalogue.index, candidates.sentences
    document = np.bincount(index.document[sentences], np.exp(scores)).argmax()
    first, last = index.sentences_of(int(document))
    own = np.flatnonzero(index.document[sentences] == document)
    leading = own[np.argsort(-scores[own], kind="stable")]
    chosen = np.union1d(leading[:SENTENCES_READ], own[candidates.features["shows_tie"][own]])
    book, columns = catalogue.book(index.documents[document]), catalogue.columns(index.documents[document])
    excerpt = Excerpt(
        candidates.question, candidates.terms, book, columns, sentences[chosen] - np.int32(first)
    )
    mentions = possible_answers(excerpt)
    if not len(mentions.token):
        return None
    groups, candidate = term_groups(excerpt), chosen[excerpt.sentence[mentions.token]]
    entities, entity = np.unique(mentions.entity, return_inverse=True)
    likely = np.bincount(sentences[own] - first, np.exp(scores[own]), last - first)
    closeness = np.array([closeness_to(term, index)[first:last] for term in candidates.terms])
    words, people = groups["words"] @ closeness**2, groups["people"] @ closeness
    heat = {"the likely": likely, "the words": words**2, "the people": people, "both": words**2 * people}
    of_sentences = {
        "sentence: probability": np.exp(scores[candidate]),
        "sentence: log probability": scores[candidate] / 3,
        "sentence: behind the best": (scores.max() - scores[candidate]) / 3,
        **{f"first pass: {name}": column[candidate] for name, column in candidates.features.items()},
        **{f"in the scene: {name}": candidates.in_scene[candidate] @ each for name, each in groups.items()},
        "in the scene: every word": candidates.in_scene[candidate].min(1),
        "sentence: mentions": np.log(np.bincount(candidate)[candidate]),
        "sentence: late": (sentences[candidate] - first) / (last - first),
    }
    tables = Tables(
        mention_features(excerpt, mentions, groups) | of_sentences,
        company_features(excerpt, entities, heat)
        | story_features(excerpt, entities, candidates.known.facts, likely)
        | scene_features(excerpt, entities, likely),
        {name: np.array(value) for name, value in question_features(excerpt, groups).items()},
        entity,
        candidate,
    )
    return Evidence(excerpt, mentions, chosen, tables, cache(candidates.match))
