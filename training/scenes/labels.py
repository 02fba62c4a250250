"""The labelled scenes and names of places, as training/data/scenes/README.md describes them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

from talegraph.cast import find_cast
from talegraph.english.folding import fold
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Character
from talegraph.store.names import plain
from talegraph.story.lookup import Lookup
from talegraph.story.scenes.breaks import paragraph_spans
from talegraph.story.scenes.columns import Columns
from training.books import LABELS, Shelf
from training.cast.markup import read_stories

FOLDER = LABELS / "scenes"
FOLDS = 5
_SAME_AUTHOR = {"5348": "18581", "502": "3457", "24": "44", "27": "110"}  # by Project Gutenberg's numbers


class LabelledScene(NamedTuple):
    first: int  # paragraph
    last: int  # the one after its last
    places: list[str]  # any of which would be right
    present: set[str]  # characters' ids; someone whom the cast lacks is "? NAME"
    unsure: set[str]


@dataclass(eq=False)
class Labelled:
    path: str
    fold: int
    book: Columns
    chapters: list[list[LabelledScene]]
    places: dict[str, bool]  # by folded name

    @property
    def scenes(self) -> list[LabelledScene]:
        return [scene for chapter in self.chapters for scene in chapter]

    @property
    def judged(self) -> set[str]:
        """The labels list only those who have a name, and narrators."""
        return {
            character.id
            for character in self.book.cast.characters
            if character.narrator or any(word[0].isupper() for a in character.aliases for word in a.split())
        }


def read_labelled(shelf: Shelf, file: str) -> Iterator[Labelled]:
    chapters: dict[str, list[tuple[int, list[str]]]] = {}
    for entry in (FOLDER / file).read_text("utf-8").split("%chapter ")[1:]:
        heading, *lines = entry.splitlines()
        path, end = heading.split()
        chapters.setdefault(path, []).append((int(end), lines))
    places = _read_places()
    for path, labelled in chapters.items():
        book = Columns(Lookup(_analysis(shelf, path)))
        work = re.sub(r"(?<=\d)_.*", "", path.removesuffix("/novel_text.txt").split("/")[-1])
        fold_ = crc32(_SAME_AUTHOR.get(work, work).encode())
        scenes = [_scenes(book, *chapter) for chapter in labelled]
        yield Labelled(path, fold_ % FOLDS, book, scenes, places.get(path, {}))


def _analysis(shelf: Shelf, path: str) -> Analysis:
    if path.startswith("stories/"):
        story = next(read_stories(LABELS / f"{path}.txt"))
        document, reading = shelf.story(story.id, story.text)
    else:
        document, reading = shelf.book(path)
    return Analysis(document, reading, find_cast(document, reading), (), ())


def _scenes(book: Columns, end: int, lines: Sequence[str]) -> list[LabelledScene]:
    starts = [start for start, _ in paragraph_spans(book.groundwork)]
    rows = [[part.strip() for part in line.split("|")] for line in lines]
    bounds = [bisect_left(starts, position) for position in (*(int(row[0]) for row in rows), end)]
    if moved := [row[0] for row, number in zip(rows, bounds) if starts[number : number + 1] != [int(row[0])]]:
        raise ValueError(f"{book.document.id} has changed: no paragraph starts at {moved[0]}")
    low, high = (int(book.paragraphs[n]) if n < len(starts) else book.size for n in (bounds[0], bounds[-1]))
    here = book.who[(book.head >= low) & (book.head < high)].tolist()
    cast = sorted(book.cast.characters, key=lambda character: -here.count(book.numbers[character.id]))
    cast = [character for character in cast if book.numbers[character.id] in here]
    scenes = []
    for first, last, (_, places, people) in zip(bounds, bounds[1:], rows):
        present, unsure = set(), set()
        for person in filter(None, people.split("; ")):
            ids = [id_ for name in person.lstrip("?").split("=") if (id_ := _bearer(name, cast))]
            if not person.startswith("?"):
                present.add(ids[0] if ids else f"? {person}")
            unsure.update(ids)
        scenes.append(
            LabelledScene(first, last, places.split("; ") if places else [], present, unsure - present)
        )
    return scenes


def _bearer(name: str, cast: Sequence[Character]) -> str | None:
    """The chapter's most mentioned character who has this name, or failing that, a part of it."""
    wanted = set(plain(name).split())
    tests = (
        lambda words: words == wanted,
        lambda words: words > wanted,
        lambda words: words < wanted and name.split()[-1].casefold() in words,
        lambda words: words < wanted,
    )
    if name == "Narrator":
        return next((character.id for character in cast if character.narrator), None)
    fitting = (
        character.id
        for test in tests
        for character in cast
        if any(test(set(plain(alias).split())) for alias in character.aliases)
    )
    return next(fitting, None)


def _read_places() -> dict[str, dict[str, bool]]:
    books = {}
    for entry in (FOLDER / "places.txt").read_text("utf-8").split("%book ")[1:]:
        path, *lines = entry.splitlines()
        rows = (line.split(" | ") for line in lines)
        books[path] = {
            fold(name.replace("-", " ")): kind == "place"
            for kind, names in rows
            for name in names.split("; ")
        }
    return books


def is_set_in(scene: LabelledScene, aliases: Sequence[str]) -> bool:
    """Whether a place's name ends as one of the labelled ones does."""
    return any(f" {plain(alias)}".endswith(f" {plain(place)}") for alias in aliases for place in scene.places)
