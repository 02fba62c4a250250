"""Each utterance as a row, with the mentions in and around it."""

from dataclasses import dataclass

import numpy as np

from talegraph.cast.discourse.columns import Columns, neighbours
from talegraph.cast.discourse.mentions import Kind, MentionTable
from talegraph.cast.prose import Prose
from talegraph.cast.quotations.style import SpokenWords, echoes, spoken_words
from talegraph.cast.quotations.turn_features import by_utterance, turn_features
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.records.tagsets import SUPERSENSES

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
    start, end = np.array([u.start for u in utterances], int), np.array([u.end for u in utterances], int)
    paragraph = np.searchsorted(prose.tokens.paragraph_starts, start, "right")
    tag = mentions.row_at[[-1 if u.tag is None else u.tag for u in utterances]]
    tagged = np.full(len(mentions) + 1, -1)
    tagged[tag] = np.arange(len(tag))
    fixed = np.full(len(start), NOBODY)
    fixed[list(names.fixed_speakers)] = list(names.fixed_speakers.values())
    quotations = prose.reading.quotations
    voted = by_utterance(prose, quotations.speaker_mentions, -1)
    words, beats, features = spoken_words(prose, mentions), {}, {}
    if utterances:
        beats = _beats(mentions, start, end, paragraph)
        features = turn_features(prose, start, end, paragraph) | echoes(words, len(start))
        features |= _of_mentions(prose, mentions, tag, beats)
    return Turns(
        start=start,
        end=end,
        paragraph=paragraph,
        tag=tag,
        hearer=mentions.row_at[[-1 if u.hearer is None else u.hearer for u in utterances]],
        beats=beats,
        inside=_inside(mentions, len(start)),
        voted=mentions.row_at[np.append(prose.reading.mentions.head_token, [-1])[voted]],
        votes=by_utterance(prose, quotations.mention_probabilities, 0).astype(np.float32),
        tagged=tagged,
        writer=np.array([names.writers[token] for token in start.tolist()], int),
        fixed=fixed,
        is_fixed=np.isin(np.arange(len(start)), list(names.fixed_speakers)),
        conversations=_conversations(start - np.roll(end, 1)),
        words=words,
        features={name: column.astype(np.float32) for name, column in features.items()},
    )


def _of_mentions(
    prose: Prose, mentions: MentionTable, tag: np.ndarray, beats: dict[str, np.ndarray]
) -> Columns:
    """What kind of mention is in the speech tag, and what those beside the utterance do."""
    tagged, features = np.append(mentions.kind, [-1])[tag], {}
    for kind in Kind.NAME, Kind.DESCRIPTION, Kind.THIRD, Kind.FIRST:
        features[f"speech tag: is {kind.name.lower()}"] = tagged == kind
    senses = np.append(prose.tokens.supersense[prose.tokens.head[mentions.head]], [0])
    for place in "before", "above", "after":
        for sense in "communication", "perception", "cognition":
            of_sense = senses[beats[f"subject {place}"]] == SUPERSENSES.index(f"verb.{sense}")
            features[f"turn-taking: a verb of {sense} {place}"] = of_sense
    return features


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
