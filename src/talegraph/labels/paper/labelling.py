"""The labelling of Kanjirangat and Antonucci (2023), section 3.2, as published.

Algorithm 1 is here: a verb with one supersense in WordNet gets it. Any other verb gets the supersense whose
other verbs' mean SBERT vector is nearest by cosine, among its own supersenses if it has some. Algorithm 2
is in `hypernyms`.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from talegraph.english.wordnet.synsets import Synset, senses
from talegraph.labels.paper.hypernyms import Verb, rank_hypernyms
from talegraph.labels.uses import Label, Use
from talegraph.models.sbert import DIMENSIONS, Sbert
from talegraph.records.document import Document
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import VERB_SUPERSENSES


def label_as_paper(document: Document, tokens: Tokens, uses: Sequence[Use], sbert: Sbert) -> list[Label]:
    events = list({use.event.token: use.event for use in uses}.values())
    vectors = [np.empty((0, DIMENSIONS), np.float32)]
    for sentence, group in groupby(events, key=lambda event: event.sentence):
        start, end = tokens.span(*tokens.sentences[sentence])
        spans = [tokens.span(event.token, event.token + 1) for event in group]
        vectors.append(
            sbert.word_vectors(document.text[start:end], [(a - start, b - start) for a, b in spans])
        )
    labels = label_by_vectors([event.verb for event in events], np.concatenate(vectors))
    by_token = {event.token: label for event, label in zip(events, labels)}
    return [by_token[use.event.token] for use in uses]


def label_by_vectors(verbs: Sequence[str], vectors: np.ndarray) -> list[Label]:
    """Both levels, for verb occurrences and their (occurrences, dimensions) vectors."""
    supersenses = assign_supersenses(verbs, vectors)
    clusters = defaultdict(list)
    for verb, supersense in zip(verbs, supersenses):
        clusters[supersense].append(verb)
    hypernyms = {supersense: label_cluster(cluster) for supersense, cluster in clusters.items()}
    found = (hypernyms[supersense].get(verb) for verb, supersense in zip(verbs, supersenses))
    return [
        Label(supersense, hypernym.word, hypernym.name) if hypernym else Label(supersense, verb)
        for verb, supersense, hypernym in zip(verbs, supersenses, found)
    ]


def assign_supersenses(verbs: Sequence[str], vectors: np.ndarray) -> list[str]:
    """Algorithm 1. When no other verb is there to compare with, a verb gets its first sense's supersense."""
    own = {verb: [sense.synset.supersense for sense in senses(verb, "verb")] for verb in verbs}
    member = np.array([[name in own[verb] for name in VERB_SUPERSENSES] for verb in verbs], np.float32)
    member = member.reshape(-1, len(VERB_SUPERSENSES))
    sums, sizes = member.T @ vectors, member.sum(axis=0)
    rows_of = defaultdict(list)
    for row, verb in enumerate(verbs):
        rows_of[verb].append(row)
    assigned: dict[int, str] = {}
    for verb, rows in rows_of.items():
        belongs = member[rows[0]]
        candidates = np.flatnonzero((sizes > belongs * len(rows)) & (belongs > 0 if own[verb] else True))
        if len(candidates):
            centroids = (sums - np.outer(belongs, vectors[rows].sum(axis=0)))[candidates]
            similarity = vectors[rows] @ centroids.T / np.linalg.norm(centroids, axis=1)
            names = [VERB_SUPERSENSES[index] for index in candidates[similarity.argmax(axis=1)]]
        else:
            names = [own[verb][0] if own[verb] else "verb.stative"] * len(rows)
        assigned.update(zip(rows, names))
    return [assigned[row] for row in range(len(verbs))]


def label_cluster(verbs: Sequence[str]) -> dict[str, Synset]:
    """Algorithm 2 for the occurrences in one supersense. Outliers are left out."""
    occurrences = (Verb(verb, tuple(sense.synset for sense in senses(verb, "verb"))) for verb in verbs)
    labels: dict[str, Synset] = {}
    for hypernym, voters in rank_hypernyms(occurrences):
        for voter in voters:
            labels.setdefault(voter.lemma, hypernym)
    return labels
