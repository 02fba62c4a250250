"""How much a turn sounds like each speaker: naive Bayes over the words of the book's other turns."""

from collections.abc import Sequence

import numpy as np

from talegraph.cast.prose import Prose
from talegraph.cast.quotations.turns import Turn

_SMOOTHING = 1500.0  # words of everybody's speech added to each speaker's own
_WEIGHT = 1.5
_RARE = 3  # a word in this few turns tells the subject, not the speaker


def manner(prose: Prose, turns: Sequence[Turn], seats: np.ndarray, speaks: np.ndarray) -> np.ndarray:
    """Likelihoods, given a first estimate of who `speaks`. The arrays are (turns, seats)."""
    vocabulary = len(prose.tokens.strings)
    turn, word = _words_of_turns(prose, turns)
    people, seated = np.unique(seats, return_inverse=True)
    seated = seated.reshape(seats.shape)
    speaker = seated[np.arange(len(turns)), speaks.argmax(axis=1)]
    sure = (speaks.max(axis=1) > 0.8) & (people[speaker] >= 0)
    counts = np.zeros((len(people), vocabulary), np.float32)
    np.add.at(counts, (speaker[turn], word), sure[turn].astype(np.float32))

    own = (seated == speaker[:, None]) & sure[:, None]  # a turn is no evidence about itself
    sizes = np.bincount(turn, minlength=len(turns))
    totals = counts.sum(axis=1)[seated] - own * sizes[:, None]
    overall = np.bincount(word, minlength=vocabulary)[word]
    telling = overall > _RARE
    rate = overall[telling, None] / max(1, len(word))
    turn, word = turn[telling], word[telling]
    used = counts[seated[turn], word[:, None]] - own[turn]
    odds = np.log((used + _SMOOTHING * rate) / ((totals[turn] + _SMOOTHING) * rate))
    sums = np.stack([np.bincount(turn, column, len(turns)) for column in odds.T], axis=1)
    return np.exp(np.clip(_WEIGHT * sums / np.sqrt(sizes + 4)[:, None], -3, 3))


def _words_of_turns(prose: Prose, turns: Sequence[Turn]) -> tuple[np.ndarray, np.ndarray]:
    """Each pair of a turn and a word that is in it, once."""
    vocabulary, voice = len(prose.tokens.strings), prose.voices
    turn_of = np.repeat(np.arange(len(turns), dtype=np.int64), [len(turn.utterances) for turn in turns])
    spoken = np.flatnonzero(voice >= 0)
    pairs = np.sort(turn_of[voice[spoken]] * vocabulary + prose.tokens.word[spoken])
    return np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], vocabulary)  # far quicker than np.unique
