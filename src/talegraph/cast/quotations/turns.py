"""Utterances gathered into turns, and what lies between one turn and the next."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from talegraph.cast.quotations.dialogue import Utterance
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.records.reading import Tokens

CERTAIN = 1e6  # the factor of a clue that leaves no doubt

_SCENE_BREAK = 250  # tokens of narration
_PAUSE = 60
_ASIDE = 25
_BARE_TAG = 15
_TALE = 400  # tokens of speech
_GOES_ON = frozenset("add continue resume pursue proceed go conclude".split())
_ANSWERS = frozenset("reply answer return retort rejoin respond interrupt".split())


class Gap(IntEnum):
    """What lies between a turn and the one before."""

    NOTHING = 0
    ASIDE = 1  # narration in the paragraph of either
    SAME_PARAGRAPH = 2
    PAUSE = 3
    LONG_PAUSE = 4
    SCENE = 5
    GOES_ON = 6  # "she added"
    ANSWER = 7  # "she replied"
    TALE = 8  # a short break in a story that a character is telling


class Factors(dict[int, float]):
    """How many times likelier the clues make each person whom they concern. The unnamed count as one."""

    def scale(self, person: int, factor: float) -> None:
        person = max(person, NOBODY)
        self[person] = self.get(person, 1.0) * factor


@dataclass(eq=False)
class Turn:
    utterances: list[int]
    start: int
    end: int
    gap: Gap
    tag: int | None
    speaking: Factors = field(default_factory=Factors)
    hearing: Factors = field(default_factory=Factors)
    speaker_gender: str = ""
    hearer_gender: str = ""
    feminine: float = 1.0  # how much likelier a pronoun nearby makes a woman than a man as the speaker
    votes: dict[int, float] = field(default_factory=dict)  # the reader's probabilities
    reason: str = ""

    @property
    def certain(self) -> list[int]:
        """The speaker, if a tag, a heading or a correction leaves no doubt."""
        return [person for person, factor in self.speaking.items() if factor >= CERTAIN]


def find_turns(stage: ResolvedNames) -> list[Turn]:
    turns: list[Turn] = []
    for index, utterance in enumerate(stage.prose.utterances):
        last = turns[-1] if turns else None
        fixed = index in stage.fixed_speakers or index - 1 in stage.fixed_speakers
        if last and not fixed and _is_same_turn(stage.prose.tokens, last, utterance):
            last.utterances.append(index)
            last.end, last.tag = utterance.end, utterance.tag if last.tag is None else last.tag
        else:
            gap = _gap(stage, last, utterance)
            turns.append(Turn([index], utterance.start, utterance.end, gap, utterance.tag))
    _mark_tales(turns)
    return turns


def _is_same_turn(tokens: Tokens, turn: Turn, utterance: Utterance) -> bool:
    """Quotations with only a speech tag between them are one turn, as is a speech of several paragraphs."""
    if utterance.continues:
        return turn.tag is None or utterance.tag in (None, turn.tag)
    same_paragraph = tokens.paragraph_of[turn.end - 1] == tokens.paragraph_of[utterance.start]
    if utterance.tag not in (None, turn.tag) or not same_paragraph:
        return False
    last_sentence = tokens.sentence_of[max(turn.end - 1, turn.tag or 0)]
    return tokens.sentence_of[utterance.start] - last_sentence <= 1


def _gap(stage: ResolvedNames, last: Turn | None, utterance: Utterance) -> Gap:
    tokens, chapters = stage.prose.tokens, stage.prose.chapter_starts
    if last is None or bisect_right(chapters, last.start) != bisect_right(chapters, utterance.start):
        return Gap.SCENE
    paragraphs = tokens.paragraph_of[utterance.start] - tokens.paragraph_of[last.end - 1]
    distance = utterance.start - last.end
    if distance > _SCENE_BREAK:
        return Gap.SCENE
    if utterance.continues:
        return Gap.TALE
    verb = "" if utterance.tag is None else tokens.lemmas[tokens.heads[utterance.tag]]
    if verb in _ANSWERS:
        return Gap.ANSWER
    if verb in _GOES_ON and (paragraphs != 1 or distance > _BARE_TAG):
        return Gap.GOES_ON
    if paragraphs == 0:
        return Gap.SAME_PARAGRAPH
    if paragraphs == 1:
        return Gap.NOTHING if distance < _ASIDE else Gap.ASIDE
    return Gap.PAUSE if distance < _PAUSE else Gap.LONG_PAUSE


def _mark_tales(turns: Sequence[Turn]) -> None:
    """A long untagged speech close after a very long one is the same story, even in a new chapter."""
    told = end = 0  # the length of the story so far, and where it broke off
    for turn in turns:
        length = turn.end - turn.start
        long = told > 3 * _TALE or (told > _TALE and length > _TALE and len(turn.utterances) > 1)
        if long and turn.tag is None and length > _PAUSE and turn.start - end < _SCENE_BREAK:
            turn.gap, told = Gap.TALE, told + length
        else:
            told = length
        end = turn.end
