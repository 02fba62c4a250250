"""The tables of labelled rows, and the scorers that are fitted on them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Features, Scorer, stack
from talegraph.story.scenes import all_settings, find_boundaries
from talegraph.story.scenes.boundaries import boundary_features
from talegraph.story.scenes.breaks import marked_breaks
from talegraph.story.scenes.places import place_features, place_names
from talegraph.story.scenes.presence import attendance
from talegraph.story.scenes.settings import whereabouts
from training.fitting import Settings, fit_classes
from training.scenes.labels import Labelled, is_set_in

SETTINGS = {
    "boundaries": Settings(hidden=(64,), steps=500, decay=0.5, dropout=0.65),
    "places": Settings(hidden=(16,), steps=400, decay=0.5, dropout=0.3),
    "presence": Settings(hidden=(16,), steps=500, decay=0.5, dropout=0.2),
    "settings": Settings(hidden=(), steps=400, rate=2e-2, dropout=0.3),
}


class Rows(NamedTuple):
    names: tuple[str, ...]
    table: np.ndarray
    labels: np.ndarray


def _rows(features: Features, labels: dict[int, bool]) -> Rows:
    return Rows(
        tuple(features), stack(features, tuple(features))[list(labels)], np.array([*labels.values()], bool)
    )


def boundary_rows(text: Labelled) -> Rows:
    breaks = marked_breaks(text.book.groundwork)
    labels = {
        paragraph: paragraph == scene.first
        for scene in text.scenes
        for paragraph in range(scene.first, scene.last)
        if paragraph not in breaks
    }
    return _rows(boundary_features(text.book, breaks), labels)


def place_rows(text: Labelled) -> Rows:
    names = place_names(text.book)
    features = place_features(text.book, names)
    return _rows(
        features, {n: text.places[name.key] for n, name in enumerate(names) if name.key in text.places}
    )


def labelled_boundaries(text: Labelled, scorers: dict[str, Scorer]) -> dict[int, tuple[float, str]]:
    """The labels where there are any, and elsewhere the scorer's."""
    inside = {paragraph for scene in text.scenes for paragraph in range(scene.first, scene.last)}
    found = set(find_boundaries(text.book, scorers.__getitem__)) - inside | {s.first for s in text.scenes}
    return dict.fromkeys(sorted(found), (1.0, ""))


def scene_rows(text: Labelled, scorers: dict[str, Scorer]) -> tuple[Rows, Rows]:
    """For presence and for settings."""
    book, firsts = text.book, list(labelled_boundaries(text, scorers))
    scenes, judged = {firsts.index(scene.first): scene for scene in text.scenes}, text.judged
    people = attendance(book, book.paragraphs[firsts])
    ids = [book.cast.characters[number].id for number in people.character]
    present = {
        row: id_ in scenes[scene].present
        for row, (scene, id_) in enumerate(zip(people.scene.tolist(), ids))
        if scene in scenes and id_ in judged and id_ not in scenes[scene].unsure
    }
    settings = all_settings(book, scorers.__getitem__)
    places = whereabouts(book, book.paragraphs[firsts], settings)
    there = {
        row: is_set_in(scenes[scene], settings[setting].aliases)
        for row, (scene, setting) in enumerate(zip(places.scene.tolist(), places.setting.tolist()))
        if scene in scenes
    }
    return _rows(people.features, present), _rows(places.features, there)


def fit(name: str, rows: Sequence[Rows]) -> Scorer:
    table, labels = (np.concatenate([getattr(each, part) for each in rows]) for part in ("table", "labels"))
    return fit_classes(rows[0].names, table, labels, settings=SETTINGS[name])
