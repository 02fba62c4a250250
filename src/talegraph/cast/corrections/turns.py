"""Corrected speakers, and what they say of the turns beside them.

The book is first decided without them. Then its conversations are decoded once more with these speakers
fixed, and only the changes that run on from each are taken. So no correction reaches another scene.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from talegraph.cast.coreference.unnamed import Unnamed
from talegraph.cast.corrections.voices import person_named
from talegraph.cast.corrections.who import in_force, token_at
from talegraph.cast.discourse.beliefs import Beliefs, Choices
from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.quotations.turns import Turns
from talegraph.cast.resolution import PASSES, Resolution, decide_speakers
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.cast.scorers import shipped
from talegraph.records.cast import Correction

_LONGEST_PAUSE = 120  # tokens of narration within one conversation
_SETTLED = 2  # paragraphs of speech in a row that keep their speakers, beyond which nothing is changed


def pin_speakers(
    names: ResolvedNames,
    discourse: Discourse,
    resolution: Resolution,
    unnamed: Sequence[Unnamed],
    corrections: Sequence[Correction],
) -> Resolution:
    turns, free = discourse.turns, resolution.beliefs
    if not (pins := dict(_pins(names, unnamed, corrections))):
        return resolution
    reasons, before = list(resolution.speaker_reasons), free.speakers.best()[0]
    for turn, speaker in list(pins.items()):
        for other in _same_speech(turns, before, turn):
            if other not in pins:
                pins[other], reasons[other] = speaker, "the same speech as a correction"
    for turn in pins:
        names.fixed_speakers.pop(turn, None)
    talks = _conversations(turns, names.prose.chapter_starts)
    again = decide_speakers(replace(discourse, turns=_fixed(turns, pins, talks)), free, shipped, PASSES[-1])
    moved = again.speakers.best()[0] != before
    taken = np.zeros(len(turns), bool)
    for turn in (turn for turn in pins if moved[turn]):
        taken[[turn, *_reach(turns, talks, moved, turn, -1), *_reach(turns, talks, moved, turn, 1)]] = True
    for turn in set(np.flatnonzero(taken & moved).tolist()) - pins.keys():
        reasons[turn] = "turn-taking beside a correction"
    return replace(resolution, beliefs=_spliced(discourse, free, again, taken), speaker_reasons=reasons)


def _pins(
    names: ResolvedNames, unnamed: Sequence[Unnamed], corrections: Sequence[Correction]
) -> Iterator[tuple[int, int]]:
    """Utterances with their speakers."""
    prose = names.prose
    for each in in_force(corrections, "speaker", "speech", document=prose.document.id):
        speaker = NOBODY if each.action == "speaker" else None
        if each.names and (speaker := person_named(names, each.names[0])) is None:
            speaker = next((one.entity for one in unnamed if one.is_among(each.names)), None)
        token = token_at(prose.tokens, each.position)
        if speaker is not None and token >= 0 and prose.voice[token] >= 0:
            yield prose.voice[token], speaker


def _same_speech(turns: Turns, speakers: np.ndarray, turn: int) -> Iterator[int]:
    """The other parts of a speech that a tag or some narration interrupts."""
    for step in -1, 1:
        other = turn + step
        while (
            0 <= other < len(turns)
            and (turns.paragraph[other], speakers[other]) == (turns.paragraph[turn], speakers[turn])
            and (min(turns.tag[other], turns.tag[turn]) < 0 or turns.tag[other] == turns.tag[turn])
        ):
            yield other
            other += step


def _conversations(turns: Turns, chapter_starts: Sequence[int]) -> np.ndarray:
    """For each utterance, the number of its conversation."""
    pauses = turns.start - np.roll(turns.end, 1) > _LONGEST_PAUSE
    return np.searchsorted(chapter_starts, turns.start, "right") + pauses.cumsum()


def _fixed(turns: Turns, pins: Mapping[int, int], talks: np.ndarray) -> Turns:
    """Each corrected speaker is also a candidate for the nearest turns of their conversation."""
    pinned, speakers = np.array(list(pins)), np.array(list(pins.values()))
    fixed, is_fixed = turns.fixed.copy(), turns.is_fixed.copy()
    for turn in np.flatnonzero(np.isin(talks, talks[pinned]) & ~is_fixed):
        fixed[turn] = speakers[
            np.where(talks[pinned] == talks[turn], abs(pinned - turn), len(turns)).argmin()
        ]
    fixed[pinned], is_fixed[pinned] = speakers, True
    return replace(turns, fixed=fixed, is_fixed=is_fixed)


def _reach(turns: Turns, talks: np.ndarray, moved: np.ndarray, turn: int, step: int) -> Iterator[int]:
    settled, other = set[int](), turn + step
    while 0 <= other < len(turns) and talks[other] == talks[turn]:
        settled = set() if moved[other] else settled | {int(turns.paragraph[other])}
        if len(settled) >= _SETTLED:
            return
        yield other
        other += step


def _spliced(discourse: Discourse, free: Beliefs, again: Beliefs, taken: np.ndarray) -> Beliefs:
    """With the parties of the utterances that are taken, and their "I", "you" and "said she"."""
    mentions, turns, people = discourse.mentions, discourse.turns, discourse.people
    speakers, addressees = (
        Choices(*(np.where(taken[:, None], new, old) for old, new in zip(*pair)))
        for pair in ((free.speakers, again.speakers), (free.addressees, again.addressees))
    )
    (speaker, sureness), heard = speakers.best(), free.addressees.best()[0]
    who, chance = free.who.copy(), free.chance.copy()
    rows = np.flatnonzero(mentions.spoken & taken[mentions.voice])
    voice, kind = mentions.voice[rows], mentions.kind[rows]
    is_hearer = (kind == Kind.SECOND) & ((who[rows] == heard[voice]) | (who[rows] == speaker[voice]))
    rows = rows[(kind == Kind.FIRST) | is_hearer]
    who[rows], chance[rows] = again.who[rows], again.chance[rows]
    tagged = np.flatnonzero(taken & (turns.tag >= 0) & (speaker != free.speakers.best()[0]))
    tags = turns.tag[tagged]
    fits = mentions.gender[tags] * (people.she - people.he)[speaker[tagged]] >= 0
    fits &= np.isin(mentions.kind[tags], [Kind.THIRD, Kind.DESCRIPTION])
    who[tags[fits]], chance[tags[fits]] = speaker[tagged[fits]], sureness[tagged[fits]]
    return Beliefs(who, chance, speakers, addressees)
