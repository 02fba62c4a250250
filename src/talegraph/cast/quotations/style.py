"""How much an utterance sounds like each speaker: naive Bayes over the words of the book's other speech."""

from typing import NamedTuple

import numpy as np

from talegraph.cast.discourse.beliefs import Choices
from talegraph.cast.discourse.columns import Totals
from talegraph.cast.discourse.mentions import MentionTable
from talegraph.cast.prose import Prose

_SMOOTHING = 1500  # words of everybody's speech added to each speaker's own


class SpokenWords(NamedTuple):
    """Each pair of an utterance and a word in it, once. A word of address counts as a word of its own."""

    turn: np.ndarray
    word: np.ndarray
    addressing: np.ndarray


def spoken_words(prose: Prose, mentions: MentionTable) -> SpokenWords:
    spoken = np.flatnonzero(prose.voices >= 0)
    words = 2 * prose.tokens.word[spoken] + np.append(mentions.vocative, [False])[mentions.row_at[spoken]]
    pairs = np.sort((prose.voices[spoken].astype(np.int64) << 32) + words)
    turn, word = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], 1 << 32)  # far quicker than np.unique
    telling = np.bincount(word)[word] > 1
    return SpokenWords(
        turn[telling], np.unique(word[telling], return_inverse=True)[1], word[telling] % 2 == 1
    )


def echoes(words: SpokenWords, count: int) -> dict[str, np.ndarray]:
    """How many rare words each of `count` utterances takes up from those just before it."""
    order = np.argsort(words.word, kind="stable")
    turn, word = words.turn[order], words.word[order]
    gaps = np.diff(turn, prepend=0) * (np.diff(word, prepend=-1) == 0)
    rarity = np.log(count / np.bincount(word)[word] / 10).clip(0)
    sizes = np.bincount(turn, minlength=count) + 2
    return {
        f"turn-taking: echoes {back} back": np.log1p(
            np.bincount(turn, rarity * (gaps == back), count) * 4 / sizes
        )
        for back in (1, 2)
    }


def style_features(
    words: SpokenWords, seats: np.ndarray, speakers: Choices, addressees: Choices
) -> dict[str, np.ndarray]:
    """No utterance is evidence about itself."""
    turn, word = words.turn, words.word
    sizes, uses = np.bincount(turn, minlength=len(seats)), np.bincount(word)
    speaker, chance = speakers.best()
    weight = (chance**4 * (speaker >= 0)).astype(np.float32)
    people, seated = np.unique(np.column_stack([seats, speaker]), return_inverse=True)
    seated = seated.reshape(len(seats), -1)
    frequent = np.argsort(-np.bincount(seated[:, -1], weight * sizes, len(people)), kind="stable")[:63]
    column = np.full(len(people), len(frequent))  # the rest share an empty column
    column[frequent] = np.arange(len(frequent))
    seat_of, own_column = column[seated[:, :-1]], column[seated[:, -1]]
    weight *= own_column < len(frequent)
    counts = np.zeros((len(uses), len(frequent) + 1), np.float32)
    np.add.at(counts, (word, own_column[turn]), weight[turn])
    own = (seat_of == own_column[:, None]) * weight[:, None]
    totals = counts.sum(0)[seat_of] - own * sizes[:, None]
    rate = (uses / max(1, len(word))).astype(np.float32)[word, None]
    odds = np.log1p((counts[word[:, None], seat_of[turn]] - own[turn]).clip(0) / (_SMOOTHING * rate))
    sums = np.stack([np.bincount(turn, each, len(seats)) for each in odds.T], axis=1)
    sums = sums - sizes[:, None] * np.log1p(totals.clip(0) / _SMOOTHING)
    features = {"manner of speech: words": np.clip(sums / np.sqrt(sizes + 4)[:, None], -3, 3)}
    turn, word = turn[words.addressing], word[words.addressing]
    for role, choices in ("says", speakers), ("hears", addressees):
        party, chance = choices.best()
        others = Totals(word, party[turn], chance[turn])(word[:, None], seats[turn])
        others = (others - (seats[turn] == party[turn, None]) * chance[turn, None]).clip(0)
        for name, values in ("often", np.log1p(others)), ("share", others / uses[word, None]):
            features[f"form of address: {role} it, {name}"] = table = np.zeros(seats.shape, np.float32)
            np.maximum.at(table, turn, values)
    return features
