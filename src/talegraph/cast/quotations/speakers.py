"""The speaker and the addressee of every utterance, decided for each conversation as a whole."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from talegraph.cast.coreference.discourse import Attribution, Glossary, Referents
from talegraph.cast.prose import NARRATION
from talegraph.cast.quotations.conversation import posteriors
from talegraph.cast.quotations.speaker_features import read_clues
from talegraph.cast.quotations.style import manner
from talegraph.cast.quotations.turns import CERTAIN, Gap, Turn, find_turns
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.records.tagsets import DEPRELS

_SEATS = 10  # the people whom one conversation chooses among; the first seat is for anyone else
_LONGEST = 150  # turns
_MEMORY = 200  # tokens of narration over which a person's presence fades
_CHAPTER_BREAK, _LOOK_BACK, _LOOK_AHEAD = 2, 8, 3  # in units of that memory
_SPEECH_PACE = 0.2  # a token of speech fades it this much as fast
_HINDSIGHT = 5.0  # and so much faster before they are mentioned than after
_IN_THE_TALK = 3.0  # the presence of one who speaks or is called by name; a subject in the narration has 1
_READER_WEIGHT = 0.25
_RATHER_A_NAME = 0.2  # a likely name, with its chance stated, is more use than none

_BY_ROLE = np.array([{"nsubj": 1.0, "flat": 0.0, "punct": 0.0}.get(deprel, 0.4) for deprel in DEPRELS])

# The chance of each of conversation.MOVES after each kind of gap.
_MOVES = {
    Gap.NOTHING: (0.80, 0.01, 0.04, 0.10, 0.003, 0.04, 0.007),
    Gap.ASIDE: (0.70, 0.05, 0.04, 0.13, 0.01, 0.05, 0.02),
    Gap.SAME_PARAGRAPH: (0.05, 0.86, 0.005, 0.02, 0.05, 0.01, 0.005),
    Gap.PAUSE: (0.38, 0.35, 0.04, 0.10, 0.04, 0.04, 0.05),
    Gap.LONG_PAUSE: (0.28, 0.24, 0.06, 0.10, 0.08, 0.06, 0.18),
    Gap.SCENE: (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0),
    Gap.GOES_ON: (0.10, 0.76, 0.01, 0.02, 0.08, 0.01, 0.02),
    Gap.TALE: (0.02, 0.96, 0.001, 0.002, 0.015, 0.001, 0.001),
    Gap.ANSWER: (0.84, 0.005, 0.01, 0.13, 0.002, 0.005, 0.008),
}


def attribute(stage: ResolvedNames, referents: Referents, glossary: Glossary) -> list[Attribution]:
    """One Attribution for each of the book's utterances."""
    turns = find_turns(stage)
    if not turns:
        return []
    read_clues(stage, referents, glossary, turns)
    starts = list(_conversation_starts(turns))
    seats, presence = _seat(stage, referents, turns, starts)
    speaking, hearing = _clues(stage, turns, seats)
    moves = np.array([_MOVES[gap] for gap in Gap])[[turn.gap for turn in turns]]
    clues = speaking[:, :, None] * hearing[:, None, :]
    pairs = posteriors(np.array(starts), moves, presence, clues)
    clues *= manner(stage.prose, turns, seats, pairs.sum(axis=2))[:, :, None]
    return _decide(turns, seats, posteriors(np.array(starts), moves, presence, clues))


def _decide(turns: Sequence[Turn], seats: np.ndarray, pairs: np.ndarray) -> list[Attribution]:
    """Each turn's likeliest speaker, and then that speaker's likeliest addressee."""
    rows = np.arange(len(turns))
    eagerness = np.where(np.arange(_SEATS) == 0, _RATHER_A_NAME, 1.0)
    speakers = (pairs.sum(axis=2) * eagerness).argmax(axis=1)
    addressees = (pairs[rows, speakers] * eagerness).argmax(axis=1)
    chances = pairs[rows, speakers].sum(axis=1), pairs[rows, :, addressees].sum(axis=1)
    columns = (column.tolist() for column in (seats[rows, speakers], seats[rows, addressees], *chances))
    return [
        Attribution(speaker, addressee, speaks, hears, turn.reason or "turn-taking")
        for turn, speaker, addressee, speaks, hears in zip(turns, *columns)
        for _ in turn.utterances
    ]


def _conversation_starts(turns: Sequence[Turn]) -> Iterator[int]:
    """A conversation ends with its scene, or when it is about to run out of seats."""
    start, people = 0, set[int]()
    for index, turn in enumerate(turns):
        if turn.gap == Gap.SCENE or len(people) > _SEATS - 3 or index - start >= _LONGEST:
            start, people = index, set()
            yield index
        people.update(turn.certain)


def _sightings(stage: ResolvedNames, referents: Referents, turns: Sequence[Turn]) -> tuple[np.ndarray, ...]:
    """The tokens that put someone in the scene, in order; who that is; and how surely."""
    prose, who = stage.prose, referents.who
    tokens, people = np.fromiter(who, int, len(who)), np.fromiter(who.values(), int, len(who))
    confidence = np.ones(len(prose.tokens))
    confidence[list(referents.confidence)] = list(referents.confidence.values())
    weights = _BY_ROLE[prose.tokens.deprel[tokens]] * np.where(people < 0, 0.3, confidence[tokens] ** 2)
    talked_about = prose.voices[tokens] != NARRATION  # which is no sign of being there
    weights[talked_about] = 0.01 * np.isin(people[talked_about], people[~talked_about])
    sure = [(naming.start, person) for naming, person in stage.namings if naming.vocative]
    sure += [(turn.start, person) for turn in turns for person in turn.certain]
    sure_tokens, sure_people = np.array(sure, dtype=int).reshape(-1, 2).T
    columns = (
        np.append(tokens, sure_tokens),
        np.append(people, sure_people).clip(NOBODY),
        np.append(weights, [_IN_THE_TALK] * len(sure)),
    )
    order = np.argsort(columns[0], kind="stable")
    return tuple(column[order] for column in columns)


def _seat(
    stage: ResolvedNames, referents: Referents, turns: Sequence[Turn], starts: Sequence[int]
) -> tuple[np.ndarray, np.ndarray]:
    """Who sits in each seat at each turn, and how present they are. An empty seat has no presence."""
    clock = np.cumsum(np.where(stage.prose.voices == NARRATION, 1.0, _SPEECH_PACE)) / _MEMORY
    for chapter in stage.prose.chapter_starts:
        clock[chapter:] += _CHAPTER_BREAK
    tokens, people, weights = _sightings(stage, referents, turns)
    times, turn_times = clock[tokens], clock[[turn.start for turn in turns]]
    spoken = np.flatnonzero(weights == _IN_THE_TALK)
    seats, presence = np.full((len(turns), _SEATS), NOBODY), np.zeros((len(turns), _SEATS))
    for start, end in zip(starts, [*starts[1:], len(turns)]):
        first, last = np.searchsorted(
            times, [turn_times[start] - _LOOK_BACK, turn_times[end - 1] + _LOOK_AHEAD]
        )
        near = np.append(spoken[: np.searchsorted(spoken, first)][-1:], np.arange(first, last))
        lead = turn_times[start:end, None] - times[near]
        distance = 1 + np.maximum(lead, -_HINDSIGHT * lead)
        fading = weights[near] / (distance * distance * distance)
        present, seat_of = np.unique(np.append(people[near], NOBODY), return_inverse=True)
        nearness = fading @ np.eye(len(present))[seat_of[:-1]]
        nearness[:, 0] = 0.01 + 0.2 * nearness[:, 0]
        rank = nearness.max(axis=0)
        sure = [person for turn in turns[start:end] for person in turn.certain]
        rank[np.searchsorted(present, [NOBODY, *sure])] += CERTAIN
        rank[0] = np.inf
        chosen = np.argsort(-rank, kind="stable")[:_SEATS]
        seats[start:end, : len(chosen)] = present[chosen]
        presence[start:end, : len(chosen)] = nearness[:, chosen] + 1e-3 * (rank[chosen] > 0) + 1e-9
    return seats, presence / presence.sum(axis=1, keepdims=True)


def _clues(stage: ResolvedNames, turns: Sequence[Turn], seats: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How well each seat fits each turn's clues, as its speaker and as its hearer: (turns, seats) twice."""
    genders = np.array([*stage.genders, ""])[seats]

    def by_seat(factors: Sequence[Mapping[int, float]], default: float) -> np.ndarray:
        return np.array([[f.get(p, default) for p in row] for f, row in zip(factors, seats.tolist())])

    def fit(wanted: list[str], penalty: float) -> np.ndarray:
        column = np.array(wanted)[:, None]
        return np.where((column == "") | (genders == column), 1.0, np.where(genders == "", 0.4, penalty))

    speaking = by_seat([turn.speaking for turn in turns], 1.0) * fit([t.speaker_gender for t in turns], 1e-3)
    leaning = 0.5 * (genders == "she") - 0.5 * (genders == "he")
    speaking *= np.array([turn.feminine for turn in turns])[:, None] ** leaning
    speaking *= (0.05 + by_seat([turn.votes for turn in turns], 0.0)) ** _READER_WEIGHT
    hearing = by_seat([turn.hearing for turn in turns], 1.0) * fit([t.hearer_gender for t in turns], 0.03)
    return speaking, hearing
