"""How well scenes are found."""

from bisect import bisect_right
from collections import Counter

import numpy as np

from talegraph.english.folding import fold
from talegraph.models.scorers import Scorer
from talegraph.story.scenes import find_boundaries, stage_scenes
from talegraph.story.scenes.breaks import marked_breaks
from training.scenes.fitting import labelled_boundaries
from training.scenes.labels import Labelled, is_set_in

Counts = Counter[tuple[str, str]]  # by measure, and "right", "found" or "wanted"


def _count(counts: Counts, measure: str, right: int, found: int, wanted: int) -> None:
    counts.update({(measure, "right"): right, (measure, "found"): found, (measure, "wanted"): wanted})


def _matches(found: list[int], wanted: list[int]) -> int:
    """How many can be paired off within a paragraph. Both are in order."""
    left = list(found)
    for paragraph in wanted:
        if near := [each for each in left if abs(each - paragraph) <= 1]:
            left.remove(near[0])
    return len(found) - len(left)


def count_boundaries(text: Labelled, boundaries: list[int]) -> Counts:
    counts, marked = Counts(), marked_breaks(text.book.groundwork)
    for chapter in text.chapters:
        found = [paragraph for paragraph in boundaries if chapter[0].first <= paragraph < chapter[-1].last]
        wanted = [scene.first for scene in chapter]
        left_out = {"boundaries, with chapters' openings": (), "boundaries within chapters": wanted[:1]}
        for measure, known in (left_out | {"boundaries, unmarked": [*marked, *wanted[:1]]}).items():
            ours, theirs = (
                [paragraph for paragraph in each if paragraph not in known] for each in (found, wanted)
            )
            _count(counts, measure, _matches(ours, theirs), len(ours), len(theirs))
    return counts


def count_all(text: Labelled, scorers: dict[str, Scorer]) -> Counts:
    """Each labelled scene is compared with the found one that has most of its words."""
    book, judged = text.book, text.judged
    own = find_boundaries(book, scorers.__getitem__)
    counts, lengths = count_boundaries(text, list(own)), np.diff(book.paragraphs, append=book.size)
    for given, boundaries in ("", own), (", given the boundaries", labelled_boundaries(text, scorers)):
        scenes, places = stage_scenes(book, boundaries, scorers.__getitem__)
        aliases, firsts = {place.id: place.aliases for place in places}, list(boundaries)
        for wanted in text.scenes:
            numbers = [bisect_right(firsts, paragraph) - 1 for paragraph in range(wanted.first, wanted.last)]
            scene = scenes[np.bincount(numbers, lengths[wanted.first : wanted.last]).argmax()]
            found = judged.intersection(scene.characters) - wanted.unsure
            _count(counts, f"presence{given}", len(found & wanted.present), len(found), len(wanted.present))
            is_right = scene.place is not None and is_set_in(wanted, aliases[scene.place])
            _count(counts, f"setting{given}", is_right, scene.place is not None, bool(wanted.places))
    judged_places = [
        text.places[key]
        for place in places[:10]
        if (key := fold(place.name.replace("-", " "))) in text.places
    ]
    _count(counts, "top ten places", sum(judged_places), len(judged_places), len(judged_places))
    return counts


def print_counts(title: str, counts: Counts) -> None:
    print(f"{title:40} labelled  found  precision  recall     F1")
    for measure in sorted({measure for measure, _ in +counts}):
        right, found, wanted = (counts[measure, part] for part in ("right", "found", "wanted"))
        shares = right / max(found, 1), right / max(wanted, 1), 2 * right / max(found + wanted, 1)
        print(f"  {measure:38} {wanted:8} {found:6} {shares[0]:10.2f} {shares[1]:7.2f} {shares[2]:6.3f}")
