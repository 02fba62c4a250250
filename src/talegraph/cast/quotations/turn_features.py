"""What an utterance is like, and the one before it, and the narration between them."""

import numpy as np

from talegraph.cast.discourse.columns import Columns, running_count
from talegraph.cast.prose import Prose
from talegraph.english.people.conversation import INTERVALS, OPENINGS, TAG_VERBS
from talegraph.english.people.pronouns import forms_of
from talegraph.records.tagsets import UPOS


def turn_features(prose: Prose, start: np.ndarray, end: np.ndarray, paragraph: np.ndarray) -> Columns:
    """The arrays give each utterance's tokens, and its paragraph counted from 1."""
    own = _manner(prose, start, end, paragraph)
    features = own | {f"last {name}": np.roll(column, 1) for name, column in own.items()}
    features |= _cue_words(prose, start, end) | _interval(prose, start, end, paragraph)
    return {f"turn-taking: {name}": column for name, column in (features | _reader_repeats(prose)).items()}


def _manner(prose: Prose, start: np.ndarray, end: np.ndarray, paragraph: np.ndarray) -> Columns:
    def ends_with(*marks: str) -> np.ndarray:
        return running_count(prose.among(marks), np.maximum(start, end - 2), end) > 0

    paragraph_end = np.append(prose.tokens.paragraph_starts, [len(prose.tokens)])[paragraph]
    next_start = np.append(start, [len(prose.tokens)])[1:]
    return {
        "length": np.log(end - start),
        "question": ends_with("?"),
        "exclamation": ends_with("!"),
        "broken off": ends_with("--", "...", "-"),
        "comma": ends_with(",", ";", ":"),
        "tagged": np.array([utterance.tag is not None for utterance in prose.utterances]),
        "narration after": np.log1p(np.minimum(paragraph_end, next_start) - np.minimum(end, paragraph_end)),
        "says you": running_count(prose.among(forms_of("you")), start, end) > 0,
        "says I": running_count(prose.among(forms_of("i")), start, end) > 0,
        "starts its paragraph": np.diff(paragraph, prepend=0) > 0,
        "left open": np.roll([utterance.continues for utterance in prose.utterances], -1),
        "thought": np.array([utterance.thought for utterance in prose.utterances]),
    }


def _cue_words(prose: Prose, start: np.ndarray, end: np.ndarray) -> Columns:
    tokens, last_end = prose.tokens, np.append([0], end)[:-1]
    opening = np.minimum(start + (tokens.upos[start] == UPOS.index("PUNCT")), len(tokens) - 1)
    verbs = ["" if u.tag is None else tokens.lemmas[tokens.heads[u.tag]] for u in prose.utterances]
    features = {f"opens with {name}": prose.among(words)[opening] for name, words in OPENINGS.items()}
    for name, words in TAG_VERBS.items():
        features[f"the tag {name}"] = np.array([verb in words for verb in verbs])
    for name, words in INTERVALS.items():
        features[f"{name} between"] = running_count(prose.among(words), last_end, start) > 0
    return features


def _interval(prose: Prose, start: np.ndarray, end: np.ndarray, paragraph: np.ndarray) -> Columns:
    last_end, steps = np.append([0], end)[:-1], np.diff(paragraph, prepend=-9)
    paragraph_start = prose.tokens.paragraph_starts[paragraph - 1]
    return {f"{count} paragraphs on": steps == count for count in (1, 2)} | {
        "narration between": np.log1p(start - last_end),
        "narration before": np.log1p(start - np.maximum(paragraph_start, last_end)),
        "introduced": prose.among((",", ":", "--"))[start - 1],
        "paragraphs between": np.log1p(steps.clip(0, 30)),
        "new chapter": np.diff(np.searchsorted(prose.chapter_starts, start, "right"), prepend=-1) > 0,
        "the paragraph goes on": np.roll(steps, -1) == 0,
    }


def by_utterance(prose: Prose, table: np.ndarray, filler: int) -> np.ndarray:
    """The rows of one of the reader's tables. Speech that it did not see as a quotation gets the filler."""
    rows = np.array([utterance.quotation for utterance in prose.utterances], int)
    return np.concatenate([table, np.full((1, table.shape[1]), filler, table.dtype)])[rows]


def _reader_repeats(prose: Prose) -> Columns:
    """The reader's chance that the speaker is that of an utterance just before."""
    quotations, own = prose.reading.quotations, np.array([u.quotation for u in prose.utterances], int)
    earlier = by_utterance(prose, quotations.speaker_quotations, -1)
    shares = by_utterance(prose, quotations.quotation_probabilities, 0).astype(np.float32)
    return {
        f"the reader repeats {back} back": (shares * (earlier == np.roll(own, back)[:, None])).sum(1)
        for back in (1, 2, 3)
    }
