"""Which stretches of a text are speech or thought, and their speech tags."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from talegraph.cast.quotations.segments import cut_segments
from talegraph.cast.quotations.tags import find_tag
from talegraph.cast.scorers import Scorers
from talegraph.models.scorers import softmax
from talegraph.records.cast import SURE
from talegraph.records.document import Document
from talegraph.records.reading import Reading

NARRATED, SPOKEN, THOUGHT = range(3)  # the classes of the scorer


class Utterance(NamedTuple):
    """`tag` and `hearer` are the head words in "said Tom to his aunt"."""

    start: int
    end: int
    quotation: int  # into the reading's quotations, or -1 where there are no marks
    continues: bool = False
    tag: int | None = None
    hearer: int | None = None
    heading: str = ""  # the speaker, in a play or before a message
    thought: bool = False


def find_utterances(document: Document, reading: Reading, scorers: Scorers) -> list[Utterance]:
    tokens, quotations = reading.tokens, reading.quotations
    if document.is_play:
        spans = zip(quotations.start_token.tolist(), quotations.end_token.tolist())
        found = [Utterance(start, end, number) for number, (start, end) in enumerate(spans)]
    else:
        found = _scored(document, reading, scorers) if len(tokens) else []
    floors, ceilings = [0, *(u.end for u in found)], [*(u.start for u in found[1:]), len(tokens)]
    speech_starts, utterances = [speech.start for speech in document.speeches], []
    for utterance, floor, ceiling in zip(found, floors, ceilings):
        speech = bisect_right(speech_starts, tokens.start[utterance.start]) - 1 if speech_starts else -1
        if speech >= 0 and tokens.start[utterance.start] < document.speeches[speech].end:
            utterance = utterance._replace(heading=document.speeches[speech].speaker)
        elif not utterance.heading:
            tag, hearer = find_tag(tokens, utterance.start, utterance.end, floor, ceiling)
            utterance = utterance._replace(tag=tag, hearer=hearer)
        utterances.append(utterance)
    return utterances


def _scored(document: Document, reading: Reading, scorers: Scorers) -> list[Utterance]:
    """Pieces without marks must be sure. Neighbours of one class and one paragraph are one utterance."""
    segments, paragraph_of = cut_segments(document, reading), reading.tokens.paragraph_of
    chances = softmax(scorers("utterances")(segments.features))
    doubtful = (segments.quotation < 0) & (1 - chances[:, NARRATED] < SURE)
    classes = np.where(doubtful, NARRATED, chances.argmax(1))
    rows, continues = np.flatnonzero(classes != NARRATED), [*reading.quotations.continues.tolist(), False]
    found: list[Utterance] = []
    for start, end, quotation, kind in zip(
        *(c[rows].tolist() for c in (segments.start, segments.end, segments.quotation, classes))
    ):
        last, thought = found[-1] if found else None, kind == THOUGHT and quotation < 0
        if (
            last
            and not last.heading
            and (last.end, last.quotation, quotation) == (start, -1, -1)
            and paragraph_of[start] == paragraph_of[start - 1]
        ):
            found[-1] = last._replace(end=end)
        else:
            found.append(
                Utterance(
                    start,
                    end,
                    quotation,
                    continues[quotation],
                    heading=segments.labels.get(start, ""),
                    thought=thought,
                )
            )
    return found
