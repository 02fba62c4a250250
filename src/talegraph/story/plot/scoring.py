"""Run the plot's scorers. training/plot fits them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from talegraph.models.scorers import Scorer, load_scorer, softmax
from talegraph.story.groundwork import Groundwork
from talegraph.story.outsiders import find_outsiders
from talegraph.story.plot.candidates import Candidate, Claim, cues_of, find_candidates
from talegraph.story.plot.cues import Cue, find_cues
from talegraph.story.plot.deciding import Finding, finding_of, may_be_shown
from talegraph.story.plot.evidence import Evidence, gather_evidence
from talegraph.story.plot.features.citations import describe_citations, worth_citing
from talegraph.story.plot.features.claims import describe_claims
from talegraph.story.plot.features.tellings import describe_tellings
from talegraph.story.plot.features.wordings import WORDING_COLUMNS, contexts, describe_wordings
from talegraph.story.plot.presence import Presence
from talegraph.story.plot.weddings import are_courted, with_weddings

SCORERS = "wordings", "tellings", "claims", "weddings", "citations"


def scorer_path(name: str) -> Path:
    return Path(__file__).parent / "scorers" / f"{name}.scorer.json"


def find_evidence(presence: Presence) -> dict[Claim, Evidence]:
    """For each claim that is worth weighing."""
    candidates = find_candidates(presence, find_cues(presence))
    return gather_evidence(presence, candidates, judge_tellings(presence, candidates)) if candidates else {}


def judge_tellings(presence: Presence, candidates: Sequence[Candidate]) -> np.ndarray:
    """(candidates, verdicts). The parties and the passage correct what the cue's wording suggests."""
    cues, cue_of = cues_of(candidates)
    wordings = _judge_wordings(presence, cues)[cue_of]
    features = describe_tellings(presence, candidates) | dict(zip(WORDING_COLUMNS, wordings.T))
    return softmax(wordings + load_scorer(scorer_path("tellings"))(features))


def _judge_wordings(presence: Presence, cues: Sequence[Cue]) -> np.ndarray:
    """Log odds. When a story is told again, a cue keeps its own unless its sentence has changed."""
    known = presence.lookup.groundwork.once(_wordings_judged)
    keys = list(zip(cues, contexts(presence, cues)))
    if new := [key for key in keys if key not in known]:
        flags = describe_wordings(presence, [cue for cue, _ in new])
        known.update(zip(new, _sum_weights(load_scorer(scorer_path("wordings")), flags)))
    return np.array([known[key] for key in keys])


def _wordings_judged(text: Groundwork) -> dict[tuple[Cue, bytes], np.ndarray]:
    return {}


def rate_claims(presence: Presence, evidence: Mapping[Claim, Evidence]) -> np.ndarray:
    """(claims, standings)"""
    features = describe_claims(presence, evidence)
    chances = softmax(load_scorer(scorer_path("claims"))(features))
    return with_weddings(chances, are_courted(features), load_scorer(scorer_path("weddings"))(features)[:, 0])


def is_of_the_story(presence: Presence, claim: Claim) -> bool:
    return presence.lookup.once(find_outsiders).isdisjoint(claim[1:])


def weigh_claims(presence: Presence, evidence: Mapping[Claim, Evidence]) -> list[Finding]:
    """Those that are likely enough to bear on the plot."""
    chances = rate_claims(presence, evidence)
    likely = [
        (found, row)
        for found, row in zip(evidence.values(), chances)
        if may_be_shown(row) and is_of_the_story(presence, found.claim)
    ]
    if not likely:
        return []
    features = describe_citations(presence, [found for found, _ in likely])
    worth = worth_citing(softmax(load_scorer(scorer_path("citations"))(features)))
    ends = np.cumsum([len(found.tokens) for found, _ in likely])
    return [finding_of(found, row, own) for (found, row), own in zip(likely, np.split(worth, ends[:-1]))]


def _sum_weights(scorer: Scorer, rows: Iterable[Sequence[str]]) -> np.ndarray:
    """A linear scorer's log odds for rows of flags. Each row must have one that the scorer knows."""
    ((weights, biases),), row_of, starts = scorer.layers, _rows_by_name(scorer), []
    known: list[int] = []
    for flags in rows:
        starts.append(len(known))
        known += [row for row in map(row_of.get, flags) if row is not None]
    return np.add.reduceat(weights[known], starts) + biases


@cache
def _rows_by_name(scorer: Scorer) -> dict[str, int]:
    return {name: row for row, name in enumerate(scorer.names)}
