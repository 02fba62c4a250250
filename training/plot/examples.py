"""Labelled texts with their candidates."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from talegraph.cast import find_cast
from talegraph.events import find_events
from talegraph.records.analysis import Analysis
from talegraph.story.lookup import Lookup
from talegraph.story.plot.claim_features import UNTRUE
from talegraph.story.plot.cues import Candidate, find_candidates
from talegraph.story.plot.presence import Presence
from talegraph.story.plot.rows import Rows
from talegraph.story.plot.telling_features import SCENE, TOLD, UNREAL, VERDICTS, WRONG, describe_tellings
from training.books import Book, Shelf
from training.cast.corpora import all_stories, fold_of, story_fold
from training.cast.markup import Story, read_stories
from training.plot.labels import EVENTS, TALES, PlotLabels, novel_labels, read_table, story_labels


@dataclass(eq=False)
class Example:
    corpus: str  # novels, stories or tales
    name: str
    fold: int
    labels: PlotLabels
    presence: Presence
    candidates: list[Candidate]
    rows: Rows

    def allowed(self) -> tuple[np.ndarray, np.ndarray]:
        """The verdicts that each candidate may have, (candidates, verdicts), and whether it was judged.

        A candidate that was not judged is wrong or unreal if its event never happens, or if its cue was
        found to tell of other parties. Otherwise nothing is known of it.
        """
        starts = self.presence.lookup.tokens.start
        verdicts = [self.labels.verdict(each.claim, starts[each.token]) for each in self.candidates]
        settled = {(c.token, c.claim.kind) for c, v in zip(self.candidates, verdicts) if v in (TOLD, SCENE)}
        allowed = np.zeros((len(verdicts), len(VERDICTS)), bool)
        for row, candidate, verdict in zip(allowed, self.candidates, verdicts):
            if verdict is not None:
                row[verdict] = True
            elif (candidate.token, candidate.claim.kind) in settled:
                row[WRONG] = True
            elif self.labels.standings.get(candidate.claim, UNTRUE) == UNTRUE:
                row[[WRONG, UNREAL]] = True
            else:
                row[:] = True
        return allowed, np.array([verdict is not None for verdict in verdicts])


def analyse(book: Book) -> Analysis:
    document, reading = book
    return Analysis(document, reading, find_cast(document, reading), find_events(reading.tokens), ())


def example_of(corpus: str, name: str, fold: int, analysis: Analysis, labels: PlotLabels) -> Example:
    lookup = Lookup(analysis)
    presence = Presence(lookup)
    candidates = find_candidates(lookup, presence)
    rows = describe_tellings(lookup, presence, candidates)
    return Example(corpus, name, fold, labels, presence, candidates, rows)


def read_examples(shelf: Shelf) -> Iterator[Example]:
    for path in read_table(EVENTS):
        analysis = analyse(shelf.book(path))
        yield example_of("novels", path, fold_of(path), analysis, novel_labels(path, analysis))
    yield from story_examples(shelf, "stories", all_stories())
    yield from story_examples(shelf, "tales", read_stories(TALES))


def story_examples(shelf: Shelf, corpus: str, stories: Iterable[Story]) -> Iterator[Example]:
    for story in stories:
        if story.tellings:
            analysis, fold = analyse(shelf.story(story.id, story.text)), max(story_fold(story), 0)
            yield example_of(corpus, story.id, fold, analysis, story_labels(story, analysis))
