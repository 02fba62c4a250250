"""The last stages, which tell the story: the plot, the ties and the scenes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Correction
from talegraph.records.corrections import Recall, Stage, afresh
from talegraph.story.corrections import amend_edges, amend_plot, amend_ties
from talegraph.story.interactions import Interactions
from talegraph.story.lookup import Lookup
from talegraph.story.observing import observe
from talegraph.story.plot import find_plot
from talegraph.story.renaming import renamed
from talegraph.story.scenes import find_scenes
from talegraph.story.ties.deciding import decide_bonds
from talegraph.story.ties.evidence import gather_evidence


class Told(NamedTuple):
    analysis: Analysis
    interactions: Interactions | None  # which the ties rest on; None if a character has another name since


def tell(
    books: Sequence[Analysis], corrections: Sequence[Correction] = (), recall: Recall = afresh
) -> list[Told]:
    """One document, or all the books of a series, with plot, ties and scenes, and with corrected names."""
    lookups = [Lookup(book) for book in books]
    observed = recall(Stage.EDGES, "interactions", lambda: list(map(observe, books, lookups)))
    plots = recall(Stage.EDGES, "plot", lambda: list(map(find_plot, lookups)))
    staged = recall(Stage.SCENES, "scenes", lambda: [find_scenes(each, corrections) for each in lookups])
    books = [
        amend_plot(amend_edges(replace(book, plot=plot), corrections), corrections)
        for book, plot in zip(books, plots)
    ]
    observed = [replace(seen, relations=book.relations) for book, seen in zip(books, observed)]
    evidence = map(gather_evidence, observed, map(Lookup.of, lookups, books))
    bonds = recall(Stage.TIES, "ties", lambda: decide_bonds(list(evidence)))
    books = [
        amend_ties(_within_cast(replace(book, ties=ties, scenes=scenes, places=places)), corrections)
        for book, ties, (scenes, places) in zip(books, bonds, staged)
    ]
    return [
        Told(named, replace(seen, ties=book.ties) if named is book else None)
        for book, named, seen in zip(books, renamed(books, corrections), observed)
    ]


def _within_cast(book: Analysis) -> Analysis:
    """In a series, someone may speak whom only another book mentions."""
    known = {None, *(character.id for character in book.cast.characters)}
    return replace(
        book,
        plot=tuple(event for event in book.plot if event.source in known and event.target in known),
        ties=tuple(tie for tie in book.ties if tie.source in known and tie.target in known),
    )
