"""Fit the scorers of mentions and of entities together, as `questions/aggregation/choosing.py` runs them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from talegraph.models.scorers import stack
from talegraph.questions.aggregation.choosing import POOLED, VOICES, Scorers, Tables
from training.fitting import Network, Settings, batches, descend

SETTINGS = Settings(hidden=(32,), steps=700, batch=24, rate=4e-3, decay=1.0, dropout=0.25)


class _Rows(NamedTuple):
    mentions: Tensor
    entities: Tensor
    entity: Tensor
    gains: Tensor


def _names(tables: Tables) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return (*tables.of_mentions, *tables.of_question), (*tables.of_entities, *tables.of_question)


def _rows(tables: Tables, gains: np.ndarray) -> _Rows:
    features = {**tables.of_mentions, **tables.of_entities, **tables.of_question}
    mentions, entities = (stack(features, names).astype(np.float16, order="C") for names in _names(tables))
    return _Rows(*map(torch.from_numpy, (mentions, entities, tables.entity, gains.astype(np.float32))))


def _pool(values: Tensor, groups: Tensor, size: int) -> tuple[Tensor, Tensor]:
    """The greatest of each group's rows, and the log of the sum of their exponentials."""
    empty = values.new_zeros(size, values.shape[1])
    best = empty.scatter_reduce(0, groups[:, None].expand_as(values), values, "amax", include_self=False)
    shift = best.detach()
    return best, shift + empty.index_add(0, groups, (values - shift[groups]).exp()).log()


def _loss(batch: Sequence[_Rows], of_mentions: Network, of_entities: Network) -> Tensor:
    """Minus the log of the expected gain. Where no mention is right, it is right to choose none."""
    sizes = torch.tensor([len(each.entities) for each in batch])
    entity = torch.cat([each.entity + first for each, first in zip(batch, sizes.cumsum(0) - sizes)])
    question = torch.arange(len(batch)).repeat_interleave(sizes)
    voices = torch.cat([of_mentions(each.mentions[None])[0] for each in batch])  # each loses its own features
    best, total = _pool(voices, entity, len(question))
    own = of_entities(torch.cat([torch.cat([each.entities for each in batch]), best, total], 1))
    everything = torch.nn.functional.softplus(_pool(own + total[:, :1], question, len(batch))[1])
    gains = torch.cat([each.gains for each in batch])[:, None]
    right = _pool(voices[:, :1] + own[entity] + (gains + 1e-20).log(), question[entity], len(batch))[1]
    return (everything - right * torch.tensor([[each.gains.any()] for each in batch])).mean()


def fit_pooled(
    tables: Sequence[Tables], gains: Sequence[np.ndarray], settings: Settings = SETTINGS
) -> Scorers:
    """`gains` says how good each mention is as the answer, from 0 to 1."""
    rows, (mention_names, entity_names) = [*map(_rows, tables, gains)], _names(tables[0])
    mentions, entities = (torch.cat([each[part][::7] for each in rows]).numpy() for part in (0, 1))
    pooled = np.random.default_rng(0).normal(0, 2, (len(entities), len(POOLED)))
    networks = (
        Network(mention_names, mentions, VOICES, settings),
        Network([*entity_names, *POOLED], np.hstack([entities, pooled]), 1, settings),
    )
    drawn = batches(len(rows), None, settings)
    descend(networks, lambda: _loss([rows[each] for each in next(drawn)], *networks), settings)
    return Scorers(*(each.scorer() for each in networks))
