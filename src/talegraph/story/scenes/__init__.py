"""A story's scenes and places. docs/scenes.md explains each step, and training/scenes fits the scorers.

1. `breaks` finds the boundaries that the author marks, and `boundaries` describes the other gaps.
2. `presence` describes each character whom a scene mentions.
3. `places` describes the names of places and joins their aliases, and `settings` describes each place
   that a scene mentions.

`corrections` amends the result of each.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from talegraph.cast.characters import new_id
from talegraph.models.scorers import Scorer, load_scorer, sigmoid, stack
from talegraph.records.cast import Correction
from talegraph.records.document import chapter_at
from talegraph.records.story.scenes import Place, Scene
from talegraph.story.lookup import Lookup
from talegraph.story.scenes.boundaries import boundary_features
from talegraph.story.scenes.breaks import marked_breaks, paragraph_spans
from talegraph.story.scenes.columns import Columns
from talegraph.story.scenes.corrections import (
    Boundaries,
    amend_boundaries,
    amend_presence,
    amend_settings,
    kept_apart,
)
from talegraph.story.scenes.places import join_aliases, place_features, place_names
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
    lookup: Lookup, corrections: Sequence[Correction] = ()
) -> tuple[tuple[Scene, ...], tuple[Place, ...]]:
    if not len(lookup.tokens):
        return (), ()
    book = Columns(lookup)
    boundaries = amend_boundaries(book, find_boundaries(book, shipped), corrections)
    return stage_scenes(book, boundaries, shipped, corrections)


def find_boundaries(book: Columns, scorers: Scorers) -> Boundaries:
    breaks = book.groundwork.once(marked_breaks)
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
    left[list(breaks)] = 0
    for paragraph in np.argsort(-left, kind="stable")[: np.count_nonzero(left > LEAST_CHANCE / 3)].tolist():
        chance = 1 - float((1 - left[max(paragraph - 1, 0) : paragraph + 2]).prod())
        if left[paragraph] and chance >= LEAST_CHANCE:
            left[lows[paragraph] : highs[paragraph]] = 0
            yield paragraph, round(chance, 2)


def stage_scenes(
    book: Columns, boundaries: Boundaries, scorers: Scorers, corrections: Sequence[Correction] = ()
) -> tuple[tuple[Scene, ...], tuple[Place, ...]]:
    """The scenes that open at these paragraphs, with their people and places."""
    firsts, spans = list(boundaries), book.groundwork.once(paragraph_spans)
    bounds = [(spans[first][0], spans[last - 1][1]) for first, last in zip(firsts, [*firsts[1:], len(spans)])]
    numbers = (chapter_at(book.document, start) for start, _ in bounds)
    chapters = [number and number - 1 for number in numbers]
    starts = book.paragraphs[firsts]
    present, mentioned, narrators = _people(book, starts, chapters, scorers, corrections)
    settings, places = _places(book, starts, chapters, scorers, corrections)
    columns = chapters, *zip(*bounds), present, mentioned, settings, narrators, *zip(*boundaries.values())
    return tuple(map(Scene, *columns)), places


def _people(
    book: Columns,
    starts: np.ndarray,
    chapters: Sequence[int | None],
    scorers: Scorers,
    corrections: Sequence[Correction],
) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]], list[str | None]]:
    """For each scene: who is present, who is only mentioned, and who narrates."""
    if not (characters := book.cast.characters):
        return [()] * len(starts), [()] * len(starts), [None] * len(starts)
    rows = attendance(book, starts)
    is_present = (scorers("presence")(rows.features)[:, 0] > 0).tolist()
    present: list[tuple[str, ...]] = [()] * len(starts)
    everyone = present.copy()
    for row in np.argsort(-rows.sure, kind="stable")[: np.count_nonzero(rows.sure)].tolist():
        everyone[rows.scene[row]] += (id_ := characters[rows.character[row]].id,)
        present[rows.scene[row]] += (id_,) * is_present[row]
    amend_presence(book, starts.tolist(), present, corrections)
    mentioned = [tuple(id_ for id_ in all_ if id_ not in own) for all_, own in zip(everyone, present)]

    narrators: list[str | None] = [None] * len(starts)
    for row in np.argsort(rows.as_narrator, kind="stable").tolist():
        if rows.as_narrator[row] and characters[rows.character[row]].narrator:
            narrators[rows.scene[row]] = characters[rows.character[row]].id
    voices: dict[int | None, set[str | None]] = defaultdict(set)
    for chapter, narrator in zip(chapters, narrators):
        voices[chapter] |= {narrator} - {None}
    # A scene without "I" takes its chapter's narrator.
    only = {chapter: each.pop() for chapter, each in voices.items() if len(each) == 1}
    return present, mentioned, [own or only.get(chapter) for chapter, own in zip(chapters, narrators)]


def all_settings(book: Columns, scorers: Scorers, apart: Collection[str] = ()) -> list[Setting]:
    names = place_names(book)
    places = names and list(compress(names, scorers("places")(place_features(book, names))[:, 0] > 0))
    groups = join_aliases([name for name in places if name.key not in apart])
    groups += [[name] for name in places if name.key in apart]
    return [*map(named_setting, groups), *described_settings(book)]


def _places(
    book: Columns,
    starts: np.ndarray,
    chapters: Sequence[int | None],
    scorers: Scorers,
    corrections: Sequence[Correction],
) -> tuple[list[str | None], tuple[Place, ...]]:
    """The id of each scene's place, and the places. A name says more than a description, so it goes first."""
    settings = all_settings(book, scorers, kept_apart(corrections))
    chosen: list[int | None] = [None] * len(starts)
    if settings:
        rows = whereabouts(book, starts, settings)
        odds = scorers("settings")(rows.features)[:, 0]
        ranked = np.lexsort((odds, rows.features["kind: named"]))
        for row in ranked[odds[ranked] > 0]:
            chosen[rows.scene[row]] = int(rows.setting[row])
    numbers = {setting.name.casefold(): number for number, setting in enumerate(settings)}
    for scene, chapter in enumerate(chapters):
        if chapter is not None and (name := slug_line_setting(book.document.chapters[chapter].title)):
            chosen[scene] = numbers.setdefault(name.casefold(), len(settings))
            if chosen[scene] == len(settings):
                settings.append(Setting(name, (name,), True, ()))
    by_name = {row for setting in settings if setting.named for row in setting.mentions}
    amend_settings(book, starts.tolist(), settings, chosen, corrections)

    places = _recorded(book, starts, settings, chosen, by_name)
    return [None if number is None else places[number].id for number in chosen], tuple(places.values())


def _recorded(
    book: Columns,
    starts: np.ndarray,
    settings: Sequence[Setting],
    chosen: Sequence[int | None],
    by_name: set[int],
) -> dict[int, Place]:
    """By the settings' numbers, in their order. A mention not `by_name` counts only in a scene set there."""
    mentions, tokens = book.mentions, book.tokens
    rows = np.array([row for setting in settings for row in setting.mentions], int)
    scenes = (starts.searchsorted(mentions.head_token[rows], "right") - 1).tolist()
    edges = zip(
        tokens.start[mentions.start_token[rows]].tolist(), tokens.end[mentions.end_token[rows] - 1].tolist()
    )
    scene_of, span_of = dict(zip(rows.tolist(), scenes)), dict(zip(rows.tolist(), edges))
    used, taken = set(chosen), set[str]()

    def spans(number: int) -> dict[int, int]:
        rows = (row for row in settings[number].mentions if row in by_name or chosen[scene_of[row]] == number)
        return dict(sorted(span_of[row] for row in rows))

    kept = {n: spans(n) for n, setting in enumerate(settings) if setting.named or n in used}
    return {
        number: Place(
            new_id(settings[number].name, taken), *settings[number][:3], tuple(kept[number].items())
        )
        for number in sorted(kept, key=lambda number: (not settings[number].named, -len(kept[number])))
    }
