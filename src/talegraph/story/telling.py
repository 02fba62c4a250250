"""The last stages, which tell the story: the plot, the ties and the scenes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Correction
from talegraph.records.corrections import Recall, Stage, afresh
from talegraph.records.story.ties import Bond
from talegraph.story.corrections import amend_edges, amend_plot, amend_ties
from talegraph.story.interactions import Interactions
from talegraph.story.lookup import Lookup
from talegraph.story.observing import observe
from talegraph.story.plot import find_plot
from talegraph.story.renaming import renamed
from talegraph.story.scenes import find_scenes
from talegraph.story.ties.deciding import find_ties


class Told(NamedTuple):
    analysis: Analysis
    interactions: Interactions | None  # None unless the ties were found now, and under these names


def tell(
    books: Sequence[Analysis], corrections: Sequence[Correction] = (), recall: Recall = afresh
) -> list[Told]:
    """One document, or all the books of a series, with plot, ties and scenes, and with corrected names."""
    groundwork = recall(Stage.READING, "groundwork", lambda: [Lookup(book).groundwork for book in books])
    lookups = list(map(Lookup, books, groundwork))
    plots = recall(Stage.EDGES, "plot", lambda: list(map(find_plot, lookups)))
    books = [
        amend_plot(amend_edges(replace(book, plot=plot), corrections), corrections)
        for book, plot in zip(books, plots)
    ]
    observed: list[Interactions] = []

    def ties() -> list[tuple[Bond, ...]]:
        found = recall(Stage.EDGES, "interactions", lambda: list(map(observe, books, lookups)))
        observed.extend(replace(seen, relations=book.relations) for book, seen in zip(books, found))
        return find_ties(observed, list(map(Lookup.of, lookups, books)))

    bonds = recall(Stage.TIES, "ties", ties)
    staged = recall(Stage.SCENES, "scenes", lambda: [find_scenes(each, corrections) for each in lookups])
    books = [
        amend_ties(_within_cast(replace(book, ties=ties, scenes=scenes, places=places)), corrections)
        for book, ties, (scenes, places) in zip(books, bonds, staged)
    ]
    return [
        Told(named, replace(seen, ties=book.ties) if seen and named is book else None)
        for book, named, seen in zip_longest(books, renamed(books, corrections), observed)
    ]


def _within_cast(book: Analysis) -> Analysis:
    """In a series, someone may speak whom only another book mentions."""
    known = {None, *(character.id for character in book.cast.characters)}
    return replace(
        book,
        plot=tuple(event for event in book.plot if event.source in known and event.target in known),
        ties=tuple(tie for tie in book.ties if tie.source in known and tie.target in known),
    )
