"""The last stages, which tell the story: the plot, the ties and the scenes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Correction
from talegraph.story.corrections import amend_edges, amend_plot, amend_ties
from talegraph.story.interactions import Interactions
from talegraph.story.lookup import Lookup
from talegraph.story.observing import observe
from talegraph.story.plot import find_plot
from talegraph.story.scenes import find_scenes
from talegraph.story.ties.deciding import decide_bonds
from talegraph.story.ties.evidence import gather_evidence


class Told(NamedTuple):
    analysis: Analysis
    interactions: Interactions  # which the ties rest on, and relationships are made from


def tell(
    books: Sequence[Analysis], corrections: Sequence[Correction] = (), *, keep_plot: bool = False
) -> list[Told]:
    """One document, or all the books of a series, with plot, ties and scenes."""
    plotted = books if keep_plot else [_with_plot(book, corrections) for book in books]
    lookups = [Lookup(book) for book in plotted]
    evidence = [gather_evidence(observe(lookup.analysis, lookup), lookup) for lookup in lookups]
    tied = [_within_cast(replace(book, ties=ties)) for book, ties in zip(plotted, decide_bonds(evidence))]
    tied = [_with_scenes(amend_ties(book, corrections), corrections) for book in tied]
    return [Told(book, replace(each.book, ties=book.ties)) for book, each in zip(tied, evidence)]


def _with_plot(book: Analysis, corrections: Sequence[Correction]) -> Analysis:
    book = amend_edges(book, corrections)
    plot = find_plot(book.document, book.reading, book.cast, book.events, book.relations)
    return amend_plot(replace(book, plot=plot), corrections)


def _with_scenes(book: Analysis, corrections: Sequence[Correction]) -> Analysis:
    scenes, places = find_scenes(book, corrections)
    return replace(book, scenes=scenes, places=places)


def _within_cast(book: Analysis) -> Analysis:
    """In a series, someone may speak whom only another book mentions."""
    known = {None, *(character.id for character in book.cast.characters)}
    return replace(
        book,
        plot=tuple(event for event in book.plot if event.source in known and event.target in known),
        ties=tuple(tie for tie in book.ties if tie.source in known and tie.target in known),
    )
