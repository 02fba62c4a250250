"""The stretches of a book that are likely to tell a main event, whoever its parties are.

They reach what the plot's own candidates miss: a deed told without its usual verb, or of a wrong "he".
training/review.py fits the scorer.
"""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from talegraph.english.story.plot_cues import CUE_WORDS
from talegraph.english.story.plot_themes import THEMES
from talegraph.models.scorers import load_scorer, sigmoid
from talegraph.records.story.plot import PLOT_KINDS
from talegraph.story.lookup import Lookup

SCORER = Path(__file__).with_name("stretches.scorer.json")
_LENGTH = 90  # tokens, to which whole sentences are gathered
_AROUND = 7  # stretches, which make up the scene
_MANNERS = "with a person", "with two people", "asserted", "rare"


def find_stretches(lookup: Lookup) -> np.ndarray:
    """The first token of each, and then the end of the last."""
    bounds = [0]
    for first, last in lookup.tokens.sentences:
        if first > bounds[-1] and first + last > 2 * (bounds[-1] + _LENGTH):
            bounds.append(first)
    return np.array([*bounds, len(lookup.tokens)])


def stretch_chances(lookup: Lookup, bounds: np.ndarray) -> np.ndarray:
    return sigmoid(load_scorer(SCORER)(describe_stretches(lookup, bounds))[:, 0])


def describe_stretches(lookup: Lookup, bounds: np.ndarray) -> dict[str, np.ndarray]:
    tokens, size = lookup.tokens, len(bounds) - 1

    def counted(places: list[int] | np.ndarray) -> np.ndarray:
        return np.bincount(bounds.searchsorted(places, "right") - 1, minlength=size).astype(float)

    features: dict[str, np.ndarray] = {}
    for theme, lemmas in THEMES.items():
        here = counted(lookup.find(lemmas))
        around = np.convolve(here, np.ones(_AROUND))[_AROUND // 2 :][:size] - here
        features |= {f"theme: {theme}": np.log1p(here), f"theme around: {theme}": np.log1p(around)}
    cues = _cues(lookup)
    features |= {f"cue: {kind}": np.log1p(counted(cues[kind])) for kind in (*PLOT_KINDS, *_MANNERS)}
    place = bounds[1:] / max(bounds[-1], 1)
    return (
        features
        | _people(lookup, bounds)
        | {
            "text: speech": counted(np.flatnonzero(lookup.columns.quoted)) / np.maximum(np.diff(bounds), 1),
            "text: happenings": np.log1p(counted(np.flatnonzero(tokens.realis > 127))),
            "place: share": place,
            "place: the end": np.exp((np.arange(size) - size) / 20),
            "book: length": np.full(size, np.log(size) / 2),
        }
    )


def _cues(lookup: Lookup) -> dict[str, list[int]]:
    """The words that can tell an event by themselves, by kind and by how they are used."""
    tokens, found, cues = lookup.tokens, defaultdict(list), lookup.find(CUE_WORDS)
    uses = Counter(tokens.lemmas[token] for token in cues)
    for token in cues:
        words = CUE_WORDS[tokens.lemmas[token].lower()].get(tokens.pos[token], ())
        if kinds := {word.frame.kind for word in words if not word.needs}:
            people = {lookup.person(child) for child in tokens.children[token]} - {None}
            is_asserted = (clause := lookup.clauses.get(token)) and clause.status == "asserted"
            is_rare = uses[tokens.lemmas[token]] < 8
            manners = people, len(people) > 1, people and is_asserted, people and is_rare
            for name in (*kinds, *(name for name, holds in zip(_MANNERS, manners) if holds)):
                found[name].append(token)
    return found


def _people(lookup: Lookup, bounds: np.ndarray) -> dict[str, np.ndarray]:
    """How much those who are mentioned matter, and whether they are about to leave the story."""
    cast, size = lookup.analysis.cast, len(bounds) - 1
    mentions, speeches = defaultdict(list), defaultdict(list)
    for reference in cast.references:
        mentions[reference.characters[0]].append(reference.head_token)
    for quote in cast.quotes:
        speeches[quote.speaker].append(quote.start_token)
    most = max(map(len, mentions.values()), default=1)
    first, second, leaving, gone, fading = np.zeros((5, size))
    for character, places in sorted(mentions.items(), key=lambda pair: -len(pair[1])):
        weight = np.log1p(len(places)) / np.log1p(most)
        own = bounds.searchsorted(places, "right") - 1
        here = np.unique(own)
        second[here] = np.where((first[here] > 0) & (second[here] == 0), weight, second[here])
        first[here] = np.maximum(first[here], weight)
        fading[here] = np.maximum(fading[here], weight * own.searchsorted(here, "right") / len(own))
        if said := speeches[character]:
            since = here - (bounds.searchsorted(said[len(said) * 19 // 20], "right") - 1)
            leaving[here] = np.maximum(leaving[here], weight * np.exp(-abs(since - _AROUND) / (2 * _AROUND)))
            gone[here] = np.maximum(gone[here], weight * (since > 0))
    names = "greatest", "second", "leaving", "gone", "late among their mentions"
    return {f"people: {name}": each for name, each in zip(names, (first, second, leaving, gone, fading))}
