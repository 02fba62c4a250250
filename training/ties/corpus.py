"""The labelled novels and stories, each with its evidence."""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from zlib import crc32

from talegraph.cast import find_cast
from talegraph.events import find_events
from talegraph.labels import label_relations
from talegraph.records.analysis import Analysis
from talegraph.story.lookup import Lookup
from talegraph.story.observing import observe
from talegraph.story.plot import find_plot
from talegraph.story.ties.evidence import Evidence, gather_evidence
from training.books import Book, Shelf
from training.cast.corpora import all_stories
from training.plot.labels import read_table
from training.ties.fitting import Example
from training.ties.labels import PEOPLE, novel_labels, story_labels
from training.ties.statements import statements

FOLDS, HELD_OUT = 6, -1

# Never fitted on: five that were kept out of development too, and the one in the README's picture.
UNSEEN = "110_tess", "the_great_gatsby", "MansfieldPark", "60_the_scarlet", "217_sons"
_NEVER_FITTED = (*UNSEEN, "PrideAndPrejudice")

# Works by one author are left out together. Any other book is its author's only one.
_AUTHORS = {
    "austen": "Emma NorthangerAbbey SenseAndSensibility 105_",
    "james": "DaisyMiller 432_ 209_",
    "alger": "18581_ 5348_",
    "grey": "3457_ 502_",
    "burroughs": "62_ 78_",
    "fitzgerald": "9830_ 805_",
    "dickens": "766_ 1400_ 98_",
    "eliot": "145_ 550_",
    "cather": "44_ 24_",
    "conrad": "974_ 219_",
    "hawthorne": "33_ 77_",
    "joyce": "4217_ 2814_ 4300_",
    "shakespeare": "hamlet 1513_",
}


def is_among(path: str, works: tuple[str, ...] | list[str]) -> bool:
    return any(f"/{work}" in path for work in works)


def fold_of(path: str) -> int:
    if is_among(path, _NEVER_FITTED):
        return HELD_OUT
    author = next((author for author, works in _AUTHORS.items() if is_among(path, works.split())), path)
    return crc32(author.encode()) % FOLDS


def _kept(file: Path, make: Callable[[], Any]) -> Any:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(make()))
    return pickle.loads(file.read_bytes())


def analyse(book: Book, kept: Path) -> Analysis:
    """The earlier stages' results are kept in a folder, since they take longer than the fit."""
    document, reading = book

    def stages() -> tuple:
        cast, events = find_cast(document, reading), find_events(reading.tokens)
        return cast, events, label_relations(document, reading, cast, events)

    name = document.id.replace("/", "--")
    parts = document, reading, *_kept(kept / f"{name}.analysis", stages)
    return Analysis(*parts, plot=_kept(kept / f"{name}.plot", lambda: find_plot(Lookup(Analysis(*parts)))))


def evidence_of(analysis: Analysis) -> Evidence:
    """Without its lookup's tables, which would fill the memory. They are made again if they are needed."""
    lookup = Lookup(analysis)
    evidence = gather_evidence(observe(analysis, lookup), lookup)
    bare = replace(analysis.reading, tokens=replace(analysis.reading.tokens))
    return replace(evidence, lookup=Lookup(replace(analysis, reading=bare, events=())))


def novel(shelf: Shelf, kept: Path, path: str) -> Example:
    analysis = analyse(shelf.book(path), kept)
    return Example("novels", path, fold_of(path), evidence_of(analysis), novel_labels(path, analysis))


def novel_paths() -> list[str]:
    return list(read_table(PEOPLE))


def short_examples(shelf: Shelf, kept: Path) -> Iterator[Example]:
    """A story that lists no tie may not have been labelled for them."""
    stories = [("stories", story) for story in all_stories() if story.ties]
    for corpus, story in stories + [("statements", story) for story in statements()]:
        analysis = analyse(shelf.story(story.id, story.text), kept)
        fold = crc32(story.id.encode()) % FOLDS
        yield Example(corpus, story.id, fold, evidence_of(analysis), story_labels(story, analysis))
