"""Each utterance as a row: the mentions in and around it, and what lies between it and the one before."""

from dataclasses import dataclass

import numpy as np

from talegraph.cast.discourse.beliefs import neighbours
from talegraph.cast.discourse.columns import running_count
from talegraph.cast.discourse.mentions import Kind, MentionTable
from talegraph.cast.prose import Prose
from talegraph.cast.quotations.style import SpokenWords, spoken_words
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.english.people.conversation import INTERVALS, OPENINGS, TAG_VERBS
from talegraph.english.people.pronouns import forms_of
from talegraph.records.tagsets import UPOS

_LONGEST = 120  # utterances that are decoded together


@dataclass(frozen=True, eq=False)
class Turns:
    start: np.ndarray  # tokens
    end: np.ndarray
    paragraph: np.ndarray
    tag: np.ndarray  # rows of mentions, as are the next four
    hearer: np.ndarray
    beats: dict[str, np.ndarray]  # who acts in the narration around it
    inside: np.ndarray  # (turns, 6): its names and descriptions, vocatives first
    voted: np.ndarray  # (turns, 8): the reader's choices of speaker
    votes: np.ndarray  # and their probabilities
    tagged: np.ndarray  # by mention: the turn whose tag it is, or -1
    writer: np.ndarray  # people
    fixed: np.ndarray  # the speaker by a heading or a correction, where `is_fixed`
    is_fixed: np.ndarray
    conversations: np.ndarray  # the turns at which decoding starts afresh
    words: SpokenWords
    features: dict[str, np.ndarray]

    def __len__(self) -> int:
        return len(self.start)


def tabulate_turns(names: ResolvedNames, mentions: MentionTable) -> Turns:
    prose, utterances = names.prose, names.prose.utterances
    numbers = [
        [-1 if n is None else n for n in (u.start, u.end, u.tag, u.hearer, u.quotation)] for u in utterances
    ]
    start, end, tag_token, hearer, quotation = np.array(numbers, int).reshape(-1, 5).T
    paragraph, tag = (
        np.searchsorted(prose.tokens.paragraph_starts, start, "right"),
        mentions.row_at[tag_token],
    )
    tagged = np.full(len(mentions) + 1, -1)
    tagged[tag] = np.arange(len(tag))
    fixed = np.full(len(start), NOBODY)
    fixed[list(names.fixed_speakers)] = list(names.fixed_speakers.values())
    quotations = prose.reading.quotations
    heads = np.append(prose.reading.mentions.head_token, [-1])[
        _padded(quotations.speaker_mentions, -1)[quotation]
    ]
    features = _features(prose, start, end, paragraph, tag_token) | _reader_repeats(prose, quotation)
    for kind in Kind.NAME, Kind.DESCRIPTION, Kind.THIRD, Kind.FIRST:
        features[f"speech tag: is {kind.name.lower()}"] = np.append(mentions.kind, [-1])[tag] == kind
    return Turns(
        start=start,
        end=end,
        paragraph=paragraph,
        tag=tag,
        hearer=mentions.row_at[hearer],
        beats=_beats(mentions, start, end, paragraph),
        inside=_inside(mentions, len(start)),
        voted=mentions.row_at[heads],
        votes=_padded(quotations.mention_probabilities, 0)[quotation].astype(np.float32),
        tagged=tagged,
        writer=np.array([names.writers[token] for token in start.tolist()], int),
        fixed=fixed,
        is_fixed=np.isin(np.arange(len(start)), list(names.fixed_speakers)),
        conversations=_conversations(start - np.roll(end, 1)),
        words=spoken_words(prose, mentions),
        features={name: column.astype(np.float32) for name, column in features.items()},
    )


def _padded(table: np.ndarray, filler: int) -> np.ndarray:
    """With a last row for speech that the reader did not see as a quotation."""
    return np.pad(table, ((0, 1), (0, 0)), constant_values=filler)


def _conversations(gaps: np.ndarray) -> np.ndarray:
    """Long runs are cut where the most narration comes between, so that the pieces can be decoded abreast."""
    starts = [0] if len(gaps) else []
    while starts and len(gaps) - starts[-1] > _LONGEST:
        earliest = starts[-1] + _LONGEST // 3
        starts.append(earliest + int(gaps[earliest : starts[-1] + _LONGEST].argmax()))
    return np.array(starts, int)


def _inside(mentions: MentionTable, count: int) -> np.ndarray:
    rows = np.flatnonzero(mentions.spoken & (mentions.kind <= Kind.DESCRIPTION))
    rows = rows[np.lexsort((mentions.kind[rows], ~mentions.vocative[rows], mentions.voice[rows]))]
    turns = np.arange(count)
    found = neighbours(rows, np.searchsorted(mentions.voice[rows], turns), range(6))
    return np.where(np.append(mentions.voice, [-1])[found] == turns[:, None], found, -1)


def _beats(
    mentions: MentionTable, start: np.ndarray, end: np.ndarray, paragraph: np.ndarray
) -> dict[str, np.ndarray]:
    """Mentions in the narration beside each utterance, with no other utterance between."""
    head, paragraphs = np.append(mentions.head, [-1]), np.append(mentions.paragraph, [-9])
    floor, ceiling = np.append([0], end)[:-1], np.append(start, [np.iinfo(np.int32).max])[1:]
    beats = {}
    for role, marked in ("subject", mentions.main), ("anyone", ~mentions.main & ~mentions.possessive):
        rows = np.flatnonzero(marked & ~mentions.spoken)
        before, after = neighbours(rows, np.searchsorted(head[rows], start), range(-1, 1)).T
        first_here, first_above = (
            neighbours(rows, np.searchsorted(paragraphs[rows], paragraph - up), range(1))[:, 0]
            for up in (0, 1)
        )
        places = {"before": (before, 0), "after": (after, 0), "above": (before, -1), "below": (after, 1)}
        if role == "subject":
            places |= {"first of the paragraph": (first_here, 0), "first above": (first_above, -1)}
        for place, (found, step) in places.items():
            between = (floor <= head[found]) & (head[found] < ceiling)
            beats[f"{role} {place}"] = np.where(between & (paragraphs[found] == paragraph + step), found, -1)
    return beats


def _reader_repeats(prose: Prose, quotation: np.ndarray) -> dict[str, np.ndarray]:
    quotations = prose.reading.quotations
    earlier = _padded(quotations.speaker_quotations, -1)[quotation]
    shares = _padded(quotations.quotation_probabilities, 0)[quotation].astype(np.float32)
    return {
        f"turn-taking: the reader repeats {back} back": (
            shares * (earlier == np.roll(quotation, back)[:, None])
        ).sum(1)
        for back in (1, 2, 3)
    }


def _features(
    prose: Prose, start: np.ndarray, end: np.ndarray, paragraph: np.ndarray, tag: np.ndarray
) -> dict[str, np.ndarray]:
    """What an utterance is like, and the one before it, and the narration between them."""
    tokens = prose.tokens
    last_end, steps = np.append([0], end)[:-1], np.diff(paragraph, prepend=-9)
    bounds = np.append(tokens.paragraph_starts, [len(tokens)])

    def ends_with(*marks: str) -> np.ndarray:
        return running_count(prose.among(marks), np.maximum(start, end - 2), end) > 0

    own = {
        "length": np.log(end - start),
        "question": ends_with("?"),
        "exclamation": ends_with("!"),
        "broken off": ends_with("--", "...", "-"),
        "comma": ends_with(",", ";", ":"),
        "tagged": tag >= 0,
        "narration after": np.log1p(
            np.minimum(bounds[paragraph], np.append(start, [len(tokens)])[1:])
            - np.minimum(end, bounds[paragraph])
        ),
        "says you": running_count(prose.among(forms_of("you")), start, end) > 0,
        "says I": running_count(prose.among(forms_of("i")), start, end) > 0,
        "starts its paragraph": steps > 0,
        "left open": np.roll([utterance.continues for utterance in prose.utterances], -1),
        "thought": np.array([utterance.thought for utterance in prose.utterances]),
    }
    opening = np.minimum(start + (tokens.upos[start] == UPOS.index("PUNCT")), len(tokens) - 1)
    verbs = [tokens.lemmas[tokens.heads[token]] if token >= 0 else "" for token in tag.tolist()]
    features = own | {f"last {name}": np.roll(column, 1) for name, column in own.items()}
    features |= {f"{count} paragraphs on": steps == count for count in (1, 2)}
    features |= {f"opens with {name}": prose.among(words)[opening] for name, words in OPENINGS.items()}
    features |= {
        f"the tag {name}": np.array([v in words for v in verbs]) for name, words in TAG_VERBS.items()
    }
    features |= {
        f"{name} between": running_count(prose.among(words), last_end, start) > 0
        for name, words in INTERVALS.items()
    }
    features |= {
        "narration between": np.log1p(start - last_end),
        "narration before": np.log1p(start - np.maximum(bounds[paragraph - 1], last_end)),
        "introduced": prose.among((",", ":", "--"))[start - 1],
        "paragraphs between": np.log1p(steps.clip(0, 30)),
        "new chapter": np.diff(np.searchsorted(prose.chapter_starts, start, "right"), prepend=-1) > 0,
        "the paragraph goes on": np.roll(steps, -1) == 0,
    }
    return {f"turn-taking: {name}": column for name, column in features.items()}
