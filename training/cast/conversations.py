"""Fit the conditional random field of speakers and addressees."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from talegraph.cast.discourse.beliefs import Beliefs
from talegraph.cast.discourse.people import EMPTY
from talegraph.cast.quotations.conversation import MOVES, Factors, advance, messages
from talegraph.cast.quotations.speaker_features import describe_turns
from talegraph.cast.quotations.speakers import allowed_pairs, same_seats
from talegraph.models.scorers import Scorer, stack
from training.cast.examples import Example
from training.fitting import IMPOSSIBLE, Network, Settings, batches, descend

_LONGEST = 40  # utterances in a piece of conversation


class Piece(NamedTuple):
    """A run of labelled utterances."""

    table: np.ndarray  # (turns, seats, features)
    seats: np.ndarray
    right: np.ndarray  # (turns, seats, seats)


def pieces_of(example: Example, beliefs: Beliefs, with_style: bool) -> tuple[tuple[str, ...], list[Piece]]:
    """The names of the features, and the example's labelled runs."""
    seats, features = describe_turns(example.discourse, beliefs, with_style)
    table, right = stack(features, tuple(features)), allowed_pairs(seats)
    for turn, speaker in example.speakers.items():
        right[turn] &= np.array(example.right(seats[turn].tolist(), speaker))[:, None]
        if turn in example.addressees:
            pairs = right[turn] & example.right(seats[turn].tolist(), example.addressees[turn])
            right[turn] = pairs if pairs.any() else right[turn]
    gaps = example.discourse.turns.features["turn-taking: narration between"]
    labelled = np.array(sorted(example.speakers))
    pieces = []
    for run in np.split(labelled, np.flatnonzero(np.diff(labelled) > 8) + 1):
        start, stop = run[0], run[-1] + 1
        while start < stop:
            end = (
                stop
                if stop - start <= _LONGEST
                else start + _LONGEST // 2 + int(gaps[start + _LONGEST // 2 : start + _LONGEST].argmax())
            )
            pieces.append(Piece(table[start:end].astype(np.float16), seats[start:end], right[start:end]))
            start = end
    return tuple(features), pieces


def fit_conversations(
    names: Sequence[str], pieces: Sequence[Piece], weights: np.ndarray, settings: Settings
) -> tuple[Scorer, Scorer]:
    """The scorers of seats and of moves, by the likelihood of whole runs."""
    sample = np.concatenate([piece.table for piece in pieces[:: 1 + len(pieces) // 300]])
    shared = [
        n
        for n, name in enumerate(names)
        if name.startswith(("turn-taking", "speech tag: is")) or name.endswith((", there", ": anyone"))
    ]
    seating = Network(names, sample, 4, settings)
    moving = Network(
        [names[n] for n in shared], sample[:, 0, shared], len(MOVES), settings._replace(hidden=(32,))
    )
    drawn = batches(len(pieces), weights, settings)

    def loss() -> Tensor:
        batch = [pieces[number] for number in next(drawn)]
        table, seats, right = map(np.concatenate, zip(*batch))
        starts = np.cumsum([0, *(len(piece.seats) for piece in batch[:-1])])
        scores = seating(torch.from_numpy(table)).masked_fill(
            torch.from_numpy(seats == EMPTY)[..., None], IMPOSSIBLE
        )
        speaks, hears, joins, drawn_in = (scores.softmax(1) + 1e-6).unbind(2)
        moves = moving(torch.from_numpy(table[:, 0, shared])).softmax(1) + 1e-6
        free = Factors(
            speaks[:, :, None] * hears[:, None] * torch.from_numpy(allowed_pairs(seats)),
            moves,
            joins,
            drawn_in,
            torch.from_numpy(same_seats(seats)),
        )
        both = Factors(
            *(
                torch.cat(pair)
                for pair in zip(free, free._replace(clues=free.clues * torch.from_numpy(right)))
            )
        )
        # With the messages held fixed, one step at every utterance has the gradient of the whole chain.
        earlier, later = messages(
            np.append(starts, starts + len(seats)), Factors(*(each.detach().numpy() for each in both))
        )
        every_path, right_paths = (
            (advance(torch.from_numpy(earlier), both) * torch.from_numpy(later)).sum((1, 2)).log().chunk(2)
        )
        return (every_path - right_paths).mean()

    descend([seating, moving], loss, settings)
    return seating.scorer(), moving.scorer()
