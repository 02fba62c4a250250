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
from talegraph.story.ties.kinds import KINDS, SYMMETRIC
from talegraph.story.ties.pair_features import Pairs
from talegraph.story.ties.scoring import Described, Describer
from talegraph.story.tone.tones import TONES, stretch_features
from training.fitting import Network, Settings, batches, descend, fit_classes
from training.ties.labels import UNKNOWN, TieLabels

PAIR_SETTINGS = Settings(hidden=(48,), steps=1000, batch=160, rate=3e-3, decay=0.4, dropout=0.3)
KIND_SETTINGS = Settings(hidden=(24,), dropout=0.05)
TONE_SETTINGS = Settings(hidden=(16,), steps=600, batch=256, rate=3e-3, decay=0.5, dropout=0.25)
STRETCH_SETTINGS = Settings(hidden=(), steps=400, batch=512, rate=3e-2, decay=0.01, dropout=0.0)

# Most pairs that matter are warm, so the rarer tones are given more weight.
_TONE_WEIGHTS = np.array([1.0, 2.2, 1.0, 1.0, 0.6])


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
    def labelled(self) -> np.ndarray:
        return (self.truth != UNKNOWN).any(1)

    @cached_property
    def tones(self) -> np.ndarray:
        """Over the whole book, in which a tone that turns is mixed."""
        tones = (self.labels.tone(*way) for way in self.pairs.row)
        return np.array([TONES.index("mixed" if t[1:] else t[0]) if t else UNKNOWN for t in tones])


@dataclass
class Table:
    """The labelled rows of one book in one round."""

    names: tuple[tuple[str, ...], tuple[str, ...]]
    of_pairs: np.ndarray
    of_kinds: np.ndarray
    cell: np.ndarray  # (rows, kinds): an index into `of_kinds`, or -1
    truth: np.ndarray

    @classmethod
    def of(cls, example: Example, described: Described) -> "Table":
        names = tuple(described.of_pairs), tuple(described.of_kinds)
        cell = np.full(example.truth.shape, -1)
        cell[described.cells] = np.arange(len(described.cells[0]))
        kept = example.labelled
        of_pairs, of_kinds = stack(described.of_pairs, names[0]), stack(described.of_kinds, names[1])
        return cls(names, of_pairs[kept], of_kinds, cell[kept], example.truth[kept])


def fit_round(tables: Sequence[Table]) -> tuple[Scorer, Scorer]:
    """The scorers of pairs and of kinds, together, as `scoring.tie_chances` uses them."""
    offsets = np.cumsum([0, *(len(table.of_kinds) for table in tables)])
    cell = np.concatenate([np.where(t.cell < 0, -1, t.cell + offset) for t, offset in zip(tables, offsets)])
    of_pairs, of_kinds, truth = (
        np.concatenate([getattr(table, name) for table in tables])
        for name in ("of_pairs", "of_kinds", "truth")
    )
    pair_network = Network(tables[0].names[0], of_pairs, len(KINDS), PAIR_SETTINGS)
    kind_network = Network(tables[0].names[1], of_kinds, 1, KIND_SETTINGS)
    with torch.no_grad():
        pair_network.layers[-1].bias.fill_(-4.0)  # nearly every tie is absent
    drawn, symmetric = batches(len(truth) // 2, None, PAIR_SETTINGS), torch.tensor(SYMMETRIC)

    def loss() -> torch.Tensor:
        rows = (2 * next(drawn)[:, None] + [0, 1]).ravel()
        cells, wanted = cell[rows], torch.from_numpy(truth[rows])
        extra = kind_network(torch.from_numpy(of_kinds[cells[cells >= 0]]))[:, 0]
        odds = pair_network(torch.from_numpy(of_pairs[rows]))
        odds = odds + torch.zeros_like(odds).masked_scatter(torch.from_numpy(cells >= 0), extra)
        odds = torch.where(symmetric, (odds + odds[torch.arange(len(rows)) ^ 1]) / 2, odds)
        weights = (wanted != UNKNOWN) * torch.where(symmetric, 0.5, 1.0)
        return F.binary_cross_entropy_with_logits(odds, wanted.clamp(0).float(), weights) * len(KINDS)

    descend([pair_network, kind_network], loss, PAIR_SETTINGS)
    return pair_network.scorer(), kind_network.scorer()


def fit_tones(examples: Sequence[Example], ties: Sequence[np.ndarray]) -> Scorer:
    tables, names = [], ()
    for example, chances in zip(examples, ties):
        features = example.describer.tones(chances)
        names = tuple(features)
        tables.append(stack(features, names)[example.tones != UNKNOWN])
    tones = np.concatenate([example.tones[example.tones != UNKNOWN] for example in examples])
    return fit_classes(names, np.concatenate(tables), tones, _TONE_WEIGHTS[tones], TONE_SETTINGS)


def stretches(example: Example) -> Iterator[tuple[dict[str, float], int]]:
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
    features, tones = zip(*(stretch for example in examples for stretch in stretches(example)))
    table, labels = np.array([list(each.values()) for each in features], np.float32), np.array(tones)
    return fit_classes(list(features[0]), table, labels, _TONE_WEIGHTS[labels], STRETCH_SETTINGS)
