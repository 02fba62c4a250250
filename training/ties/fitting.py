"""Fit the scorers of ties and tones to labelled books."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch.nn import functional as F

from talegraph.models.scorers import Scorer, stack
from talegraph.story.interactions import pair_of
from talegraph.story.ties.evidence import Evidence
from talegraph.story.ties.features.table import Pairs, swapped
from talegraph.story.ties.kinds import KINDS
from talegraph.story.ties.scoring import AVERAGED, OUTPUTS, Described, Describer
from talegraph.story.tone.tones import FAINT, TONES, stretch_features
from training.fitting import Network, Settings, batches, descend, fit_classes
from training.ties.labels import UNKNOWN, TieLabels

FIRST_SETTINGS = Settings(hidden=(96,), steps=1400, batch=96, rate=5e-3, decay=0.7, dropout=0.5)
LATER_SETTINGS = Settings(hidden=(24,), steps=900, batch=128, rate=3e-3, decay=0.7, dropout=0.2)
KIND_SETTINGS = Settings(hidden=(24,), dropout=0.05)
STRETCH_SETTINGS = Settings(hidden=(), steps=400, batch=512, rate=3e-2, decay=0.01, dropout=0.0)

# Most pairs that matter are warm, so the rarer tones are given more weight.
_TONE_WEIGHTS = np.array([1.0, 2.2, 1.0, 1.0, 0.6])
_TONES_SHARE = 0.5  # of the loss, beside that of the ties
_STORY_WEIGHT = 0.3  # of a pair in one of our stories, which have many and show little of each
# Two who are warm to each other are never labelled as no friends. Left out, they would all be taken for some.
_IF_LEFT_OPEN = np.array([0.35 if kind in ("friend", "enemy") else np.nan for kind in KINDS], np.float32)
_UNTIED_DRAWN = 1 / 3  # pairs without a tie are drawn less often, and count for more


@dataclass(eq=False)
class Example:
    corpus: str
    name: str
    fold: int
    evidence: Evidence
    labels: TieLabels

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs([self.evidence])

    @cached_property
    def describer(self) -> Describer:
        return Describer(self.pairs)

    @cached_property
    def truth(self) -> np.ndarray:
        return np.array([self.labels.truth(*way) for way in self.pairs.row])

    @cached_property
    def is_whole(self) -> np.ndarray:
        """False for the rows with a scrap of a person, which show too little of a tie to teach it."""
        people, scraps = self.labels.people, self.labels.scraps
        return np.array(
            [scraps.isdisjoint((a, b)) or people.get(a) == people.get(b) for a, b in self.pairs.row]
        )

    @cached_property
    def labelled(self) -> np.ndarray:
        return (self.truth != UNKNOWN).any(1) & self.is_whole

    @cached_property
    def tones(self) -> np.ndarray:
        """Over the whole book, in which a tone that turns is mixed."""
        tones = (self.labels.tone(*way) for way in self.pairs.row)
        return np.array([TONES.index("mixed" if t[1:] else t[0]) if t else UNKNOWN for t in tones])

    @cached_property
    def stretches(self) -> list[tuple[dict[str, float], int]]:
        return list(_stretches(self))


@dataclass
class Table:
    """The labelled rows of one book in one round."""

    names: tuple[tuple[str, ...], tuple[str, ...]]
    of_pairs: np.ndarray
    of_kinds: np.ndarray
    cell: np.ndarray  # (rows, outputs): an index into `of_kinds`, or -1
    odds: np.ndarray
    truth: np.ndarray
    tones: np.ndarray
    weight: np.ndarray

    @classmethod
    def of(cls, example: Example, described: Described) -> "Table":
        names = tuple(described.of_pairs), tuple(described.of_kinds)
        cell = np.full(described.odds.shape, -1)
        cell[described.cells] = np.arange(len(described.cells[0]))
        of_pairs, of_kinds = stack(described.of_pairs, names[0]), stack(described.of_kinds, names[1])
        weight = np.full(len(cell), _STORY_WEIGHT if example.corpus == "stories" else 1.0)
        by_row = cell, described.odds.astype(np.float32), example.truth, example.tones, weight
        return cls(names, of_pairs[example.labelled], of_kinds, *(each[example.labelled] for each in by_row))


def fit_round(tables: Sequence[Table], *, is_first: bool) -> tuple[Scorer, Scorer]:
    """The scorers of pairs and of kinds, together, as `scoring.add_round` uses them."""
    settings = FIRST_SETTINGS if is_first else LATER_SETTINGS
    offsets = np.cumsum([0, *(len(table.of_kinds) for table in tables)])
    cell = np.concatenate([np.where(t.cell < 0, -1, t.cell + offset) for t, offset in zip(tables, offsets)])
    of_pairs, of_kinds, earlier, truth, tones, weight = (
        np.concatenate([getattr(table, name) for table in tables])
        for name in ("of_pairs", "of_kinds", "odds", "truth", "tones", "weight")
    )
    pair_network = Network(tables[0].names[0], of_pairs, len(OUTPUTS), settings)
    kind_network = Network(tables[0].names[1], of_kinds, 1, KIND_SETTINGS)
    with torch.no_grad():
        pair_network.layers[-1].bias[: len(KINDS)] = -4.0 * is_first  # nearly every tie is absent
    share = np.where((truth == 1).reshape(len(truth) // 2, -1).any(1), 1, _UNTIED_DRAWN).astype(np.float32)
    truth = np.where(truth == UNKNOWN, _IF_LEFT_OPEN, truth)
    drawn, averaged = batches(len(share), weight[::2] * share, settings), torch.from_numpy(AVERAGED)
    kind_weights, tone_weights = torch.where(averaged, 0.5, 1.0)[: len(KINDS)], torch.Tensor(_TONE_WEIGHTS)

    def loss() -> torch.Tensor:
        rows = (2 * next(drawn)[:, None] + [0, 1]).ravel()
        cells, wanted = cell[rows], torch.from_numpy(truth[rows])
        extra = kind_network(torch.from_numpy(of_kinds[cells[cells >= 0]]))[:, 0]
        odds = torch.from_numpy(earlier[rows]) + pair_network(torch.from_numpy(of_pairs[rows]))
        odds = odds + torch.zeros_like(odds).masked_scatter(torch.from_numpy(cells >= 0), extra)
        odds = torch.where(averaged, (odds + odds[torch.arange(len(rows)) ^ 1]) / 2, odds)
        of_ties, of_tones = odds.split([len(KINDS), len(TONES)], 1)
        known, felt = ~wanted.isnan() * kind_weights, torch.from_numpy(tones[rows])
        tied = F.binary_cross_entropy_with_logits(of_ties, wanted.nan_to_num(), known, reduction="none")
        toned = F.cross_entropy(of_tones, felt, tone_weights, ignore_index=UNKNOWN, reduction="none")
        return ((tied.sum(1) + _TONES_SHARE * toned) / torch.from_numpy(share[rows // 2])).mean()

    descend([pair_network, kind_network], loss, settings)
    return pair_network.scorer(), kind_network.scorer()


def fit_words(examples: Sequence[Example]) -> Scorer:
    """Ridge regressions: for each kind among the pairs with a tie, and for warmth among those with a tone."""
    told = [each for each in examples if each.corpus != "statements"]
    names = tuple(told[0].describer.words)
    table = np.concatenate([stack(each.describer.words, names)[each.labelled] for each in told])
    ties = np.concatenate([each.truth[each.labelled] == 1 for each in told])
    tones = np.concatenate([each.tones[each.labelled] for each in told])
    is_tied, is_felt = (ties | swapped(ties)).any(1), ~np.isin(tones, [UNKNOWN, TONES.index(FAINT)])
    warmth = np.select([tones == TONES.index("warm"), tones == TONES.index("hostile")], [1.0, -1.0])
    weights = np.column_stack(
        [_ridge(table[is_tied], ties[is_tied]), _ridge(table[is_felt], warmth[is_felt])]
    )
    return Scorer(names, ((weights.astype(np.float32), np.zeros(weights.shape[1], np.float32)),))


def _ridge(table: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The penalty is the mean of the features' sums of squares. The scores come out near to 1."""
    wanted = 3 * (values - values.mean(0)) / (values.std(0) + 0.03)
    squares = table.T @ table
    return np.linalg.solve(squares + np.eye(len(squares)) * squares.diagonal().mean(), table.T @ wanted)


def _stretches(example: Example) -> Iterator[tuple[dict[str, float], int]]:
    """Each side's features and tone in the whole book, and in a novel's first and last third.

    The thirds are those of the pair's own time together. A mixed tone says nothing about either.
    """
    book, signs, meetings = example.evidence.book, defaultdict(list), defaultdict(list)
    for feeling in book.feelings:
        signs[feeling.source, feeling.target].append(feeling)
    for meeting in book.meetings:
        meetings[meeting.source, meeting.target] += [meeting.start] * meeting.times
    for way in list(signs):
        if not (tones := example.labels.tone(*way)):
            continue
        times, end = meetings[pair_of(*way)], len(book.document.text)
        spans = [(0, end, "mixed" if tones[1:] else tones[0])]
        if example.corpus == "novels" and times and tones != ["mixed"]:
            spans += [(0, times[len(times) // 3], tones[0]), (times[2 * len(times) // 3], end, tones[-1])]
        for start, end, tone in spans:
            own, back = ([f.warmth for f in signs[w] if start <= f.start < end] for w in (way, way[::-1]))
            if own:
                yield stretch_features(own, back, sum(start <= t < end for t in times)), TONES.index(tone)


def fit_stretches(examples: Sequence[Example]) -> Scorer:
    features, tones = zip(*(stretch for example in examples for stretch in example.stretches))
    table, labels = np.array([list(each.values()) for each in features], np.float32), np.array(tones)
    return fit_classes(list(features[0]), table, labels, _TONE_WEIGHTS[labels], STRETCH_SETTINGS)
