"""Relational sentences grouped by K-means with cosine distance, as in section 4 of the edge-labelling paper.

As in the paper, a sentence is cut down to the clause and the characters are masked, so that groups form
around what is done and not around who does it.
"""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from talegraph.errors import TalegraphError
from talegraph.labels.triples.referents import Referents, referents_of
from talegraph.models import sbert
from talegraph.records.analysis import Analysis
from talegraph.records.edges import EdgeFilter
from talegraph.records.events import Event
from talegraph.records.reading import Tokens

_REACH = 10  # tokens on each side of the verb
_ROUNDS = 100


@dataclass(frozen=True, slots=True)
class SentenceGroup:
    size: int
    verb: str  # the commonest
    verbs: tuple[tuple[str, int], ...]
    document: str  # this and the rest give the sentence with that verb that is nearest the centre
    start: int
    end: int
    sentence: str


def group_sentences(
    analyses: Iterable[Analysis],
    k: int = 50,
    *,
    edge_filter: EdgeFilter | None = None,
    model: str | os.PathLike[str] | None = None,
) -> list[SentenceGroup]:
    """At most k groups, the largest first. It needs SBERT, which `model` may name a folder for."""
    if k < 1:
        raise TalegraphError(f"cannot make {k} groups: ask for at least one")
    keeps = (edge_filter or EdgeFilter()).keeps
    clauses, verbs, places = [], [], []
    for analysis in analyses:
        tokens = analysis.reading.tokens
        referents = referents_of(tokens, analysis.cast)
        for relation in {each.event: each for each in analysis.relations if keeps(each)}.values():
            clauses.append(_masked_clause(tokens, referents, analysis.events[relation.event]))
            verbs.append(relation.verb)
            text = analysis.document.text[relation.start : relation.end]
            places.append((analysis.document.id, relation.start, relation.end, " ".join(text.split())))
    if not clauses:
        return []
    assigned, similarity = spherical_k_means(sbert.load(model).sentence_vectors(clauses), k)
    groups = []
    for group in np.unique(assigned):
        members = np.flatnonzero(assigned == group).tolist()
        counts = Counter(verbs[member] for member in members).most_common()
        typical = max((m for m in members if verbs[m] == counts[0][0]), key=lambda m: similarity[m])
        groups.append(SentenceGroup(len(members), counts[0][0], tuple(counts), *places[typical]))
    return sorted(groups, key=lambda group: -group.size)


def _masked_clause(tokens: Tokens, referents: Referents, event: Event) -> str:
    near = [event.token, *(a.token for a in event.arguments if abs(a.token - event.token) <= _REACH)]
    words: list[str] = []
    for token in range(min(near), max(near) + 1):
        word = "someone" if token in referents else tokens.words[token]
        if words[-1:] != [word]:
            words.append(word)
    return " ".join(words)


def spherical_k_means(vectors: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Each unit vector's group and its cosine with that group's centre, from a seeded k-means++ start."""
    chance = np.random.default_rng(0)
    seeds = [int(chance.integers(len(vectors)))]
    distance = 1 - (vectors @ vectors[seeds[0]]).astype(float)
    while len(seeds) < k and distance.max() > 1e-4:
        weights = distance.clip(0)
        seeds.append(int(chance.choice(len(vectors), p=weights / weights.sum())))
        distance = np.minimum(distance, 1 - vectors @ vectors[seeds[-1]])
    similarity = vectors @ vectors[seeds].T
    for _ in range(_ROUNDS):
        assigned = similarity.argmax(axis=1)
        centres = np.array([vectors[assigned == group].sum(axis=0) for group in np.unique(assigned)])
        similarity = vectors @ (centres / np.linalg.norm(centres, axis=1, keepdims=True)).T
        if np.array_equal(similarity.argmax(axis=1), assigned):
            break
    return similarity.argmax(axis=1), similarity.max(axis=1)
