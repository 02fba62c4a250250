"""A story's scenes and places. docs/scenes.md explains each step, and training/scenes fits the scorers.

1. `breaks` finds the boundaries that the author marks, and `boundaries` describes the other gaps.
2. `presence` describes each character whom a scene mentions.
3. `places` describes the names of places and joins their aliases, and `settings` describes each place
   that a scene mentions.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

import numpy as np

from talegraph.cast.characters import new_id
from talegraph.models.scorers import Scorer, load_scorer, sigmoid, stack
from talegraph.records.analysis import Analysis
from talegraph.records.document import chapter_at
from talegraph.records.story.scenes import Place, Scene
from talegraph.story.scenes.boundaries import boundary_features
from talegraph.story.scenes.breaks import marked_breaks, paragraph_spans
from talegraph.story.scenes.columns import Columns
from talegraph.story.scenes.places import join_aliases, place_names
from talegraph.story.scenes.presence import attendance
from talegraph.story.scenes.settings import (
    Setting,
    described_settings,
    named_setting,
    slug_line_setting,
    whereabouts,
)

FOLDER = Path(__file__).parent / "scorers"
Scorers = Callable[[str], Scorer]

LEAST_CHANCE = 0.45  # of a boundary; by folds, about as many are then found as are labelled
_APART = 100  # tokens; of two boundaries that are nearer, the likelier stands for both


def shipped(name: str) -> Scorer:
    return load_scorer(FOLDER / f"{name}.scorer.json")


def find_scenes(
    analysis: Analysis, scorers: Scorers = shipped
) -> tuple[tuple[Scene, ...], tuple[Place, ...]]:
    if not len(analysis.reading.tokens):
        return (), ()
    book = Columns(analysis)
    return stage_scenes(book, find_boundaries(book, scorers), scorers)


def find_boundaries(book: Columns, scorers: Scorers) -> dict[int, tuple[float, str]]:
    """The paragraphs that open a scene, in order, each with the chance and the reason."""
    breaks = marked_breaks(book.document, book.tokens)
    found = {paragraph: (1.0, reason) for paragraph, reason in breaks.items()}
    if book.document.is_play or len(breaks) == len(book.paragraphs):
        return found
    scorer = scorers("boundaries")
    table = stack(boundary_features(book, breaks), scorer.names)
    chances = sigmoid(scorer.apply(table)[:, 0])
    peaks = dict(_peaks(chances, book.paragraphs, breaks))
    chosen = table[list(peaks)]
    reasons = scorer.reasons(chosen, np.broadcast_to(table.mean(0), chosen.shape))
    return dict(sorted((found | dict(zip(peaks, zip(peaks.values(), reasons)))).items()))


def _peaks(chances: np.ndarray, at: np.ndarray, breaks: Collection[int]) -> Iterator[tuple[int, float]]:
    """A change of scene is often spread over paragraphs, so the likeliest takes its neighbours' chance."""
    numbers = np.arange(len(at))
    lows = np.minimum(at.searchsorted(at - _APART), np.maximum(numbers - 1, 0))
    highs = np.maximum(at.searchsorted(at + _APART), numbers + 2)
    left = chances.copy()
    for paragraph in breaks:
        left[paragraph] = 0
    for paragraph in np.argsort(-left, kind="stable")[: np.count_nonzero(left > LEAST_CHANCE / 3)].tolist():
        chance = 1 - float(np.prod(1 - left[max(paragraph - 1, 0) : paragraph + 2]))
        if left[paragraph] and chance >= LEAST_CHANCE:
            left[lows[paragraph] : highs[paragraph]] = 0
            yield paragraph, round(chance, 2)


def stage_scenes(
    book: Columns, boundaries: dict[int, tuple[float, str]], scorers: Scorers
) -> tuple[tuple[Scene, ...], tuple[Place, ...]]:
    """The scenes that open at these paragraphs, with their people and places."""
    firsts, spans = list(boundaries), paragraph_spans(book.document, book.tokens)
    bounds = [(spans[first][0], spans[last - 1][1]) for first, last in zip(firsts, [*firsts[1:], len(spans)])]
    numbers = (chapter_at(book.document, start) for start, _ in bounds)
    chapters = [number and number - 1 for number in numbers]
    starts = book.paragraphs[firsts]
    present, mentioned, narrators = _people(book, starts, chapters, scorers)
    settings, places = _places(book, starts, chapters, scorers)
    columns = chapters, *zip(*bounds), present, mentioned, settings, narrators, *zip(*boundaries.values())
    return tuple(map(Scene, *columns)), places


def _people(
    book: Columns, starts: np.ndarray, chapters: Sequence[int | None], scorers: Scorers
) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]], list[str | None]]:
    """For each scene: who is present, who is only mentioned, and who narrates."""
    rows, characters = attendance(book, starts), book.cast.characters
    is_present = (scorers("presence")(rows.features)[:, 0] > 0).tolist()
    present: list[tuple[str, ...]] = [()] * len(starts)
    mentioned = present.copy()
    for row in np.argsort(-rows.sure, kind="stable")[: np.count_nonzero(rows.sure)].tolist():
        (present if is_present[row] else mentioned)[rows.scene[row]] += (characters[rows.character[row]].id,)

    narrators: list[str | None] = [None] * len(starts)
    for row in np.argsort(rows.as_narrator, kind="stable").tolist():
        if rows.as_narrator[row] and characters[rows.character[row]].narrator:
            narrators[rows.scene[row]] = characters[rows.character[row]].id
    voices: dict[int | None, set[str | None]] = defaultdict(set)
    for chapter, narrator in zip(chapters, narrators):
        voices[chapter] |= {narrator} - {None}
    only = {
        chapter: each.pop() for chapter, each in voices.items() if len(each) == 1
    }  # for a scene without "I"
    return present, mentioned, [own or only.get(chapter) for chapter, own in zip(chapters, narrators)]


def all_settings(book: Columns, scorers: Scorers) -> list[Setting]:
    names, features = place_names(book)
    is_place = (scorers("places")(features)[:, 0] > 0).tolist()
    groups = join_aliases([name for name, kept in zip(names, is_place) if kept])
    return [*map(named_setting, groups), *described_settings(book)]


def _places(
    book: Columns, starts: np.ndarray, chapters: Sequence[int | None], scorers: Scorers
) -> tuple[list[str | None], tuple[Place, ...]]:
    """The id of each scene's place, and the places. A name says more than a description, so it goes first."""
    settings = all_settings(book, scorers)
    rows = whereabouts(book, starts, settings)
    odds = scorers("settings")(rows.features)[:, 0]
    ranked = np.lexsort((odds, rows.features["kind: named"]))
    chosen = {int(rows.scene[row]): int(rows.setting[row]) for row in ranked[odds[ranked] > 0]}
    numbers = {setting.name.casefold(): number for number, setting in enumerate(settings)}
    for scene, chapter in enumerate(chapters):
        if chapter is not None and (name := slug_line_setting(book.document.chapters[chapter].title)):
            chosen[scene] = numbers.setdefault(name.casefold(), len(settings))
            if chosen[scene] == len(settings):
                settings.append(Setting(name, (name,), True, ()))

    places = _recorded(book, starts, settings, chosen)
    ids = [places[chosen[scene]].id if scene in chosen else None for scene in range(len(starts))]
    return ids, tuple(places.values())


def _recorded(
    book: Columns, starts: np.ndarray, settings: Sequence[Setting], chosen: dict[int, int]
) -> dict[int, Place]:
    """By the settings' numbers, in their order. "The kitchen" counts only in the scenes set there."""
    mentions, tokens = book.mentions, book.tokens
    setting_of_scene = np.array([chosen.get(scene, -1) for scene in range(len(starts))])
    set_in = setting_of_scene[starts.searchsorted(mentions.head_token, "right") - 1].tolist()
    spans = list(
        zip(tokens.start[mentions.start_token].tolist(), tokens.end[mentions.end_token - 1].tolist())
    )
    used, taken = set(chosen.values()), set[str]()
    kept = {
        number: dict(sorted(spans[row] for row in setting.mentions if setting.named or set_in[row] == number))
        for number, setting in enumerate(settings)
        if setting.named or number in used
    }
    return {
        number: Place(
            new_id(settings[number].name, taken), *settings[number][:3], tuple(kept[number].items())
        )
        for number in sorted(kept, key=lambda number: (not settings[number].named, -len(kept[number])))
    }
