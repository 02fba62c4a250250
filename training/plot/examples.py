"""Labelled texts with their candidates."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.cast import find_cast
from talegraph.english.story.plot_cues import STATE_FRAMES
from talegraph.events import find_events
from talegraph.records.analysis import Analysis
from talegraph.story.lookup import Lookup
from talegraph.story.plot.candidates import Candidate, find_candidates
from talegraph.story.plot.cues import Cue, find_cues
from talegraph.story.plot.features.citations import GRADES
from talegraph.story.plot.features.claims import UNTRUE
from talegraph.story.plot.features.tellings import TOLD, UNREAL, VERDICTS, WRONG, describe_tellings
from talegraph.story.plot.features.wordings import describe_wordings
from talegraph.story.plot.presence import Presence
from training.books import Book, Shelf
from training.cast.corpora import all_stories, fold_of, story_fold
from training.cast.markup import Story, read_stories
from training.plot.labels import (
    EVENTS,
    TALES,
    PlotLabels,
    novel_labels,
    read_table,
    sentence_labels,
    story_labels,
)

NEVER_LEFT_OUT = -1  # as a fold


@dataclass(eq=False)
class Example:
    corpus: str  # novels, stories, tales or sentences
    name: str
    fold: int
    labels: PlotLabels
    presence: Presence
    cues: list[Cue]
    flags: list[list[str]]  # of each cue
    candidates: list[Candidate]
    features: dict[str, np.ndarray]  # of the candidates

    def _key(self, cue: Cue) -> tuple[int, str]:
        return int(self.presence.lookup.tokens.start[cue.token]), cue.kind

    @cached_property
    def verdicts(self) -> list[int | None]:
        return [self.labels.verdict(each.claim, self._key(each.cue)[0]) for each in self.candidates]

    @cached_property
    def wordings(self) -> dict[tuple[int, str], int]:
        """Those that were judged, and those that follow from a candidate's verdict."""
        pairs = zip(self.candidates, self.verdicts)
        return {self._key(each.cue): verdict for each, verdict in pairs if verdict} | self.labels.wordings

    def cue_labels(self) -> np.ndarray:
        """-1 where nothing is known."""
        return np.array([self.wordings.get(self._key(cue), -1) for cue in self.cues], int)

    def cue_rows(self) -> list[int]:
        """Each candidate's place among the cues."""
        rows = {cue[:2]: row for row, cue in enumerate(self.cues)}
        return [rows[each.cue[:2]] for each in self.candidates]

    def grade(self, candidate: Candidate) -> int:
        """As a citation, by its place in `GRADES`; -1 if it was not judged."""
        verdict = self.labels.verdict(candidate.claim, self._key(candidate.cue)[0])
        if verdict is None:
            return 0 if self._key(candidate.cue) in self.wordings else -1
        for_granted = verdict >= TOLD and candidate.word.frame.name in STATE_FRAMES
        return list(GRADES).index("taken for granted" if for_granted else VERDICTS[verdict])

    def allowed(self) -> tuple[np.ndarray, np.ndarray]:
        """The verdicts that each candidate may have, (candidates, verdicts), and whether it was judged.

        A candidate without a verdict is wrong if its cue was judged, and wrong or unreal if its event never
        happens. Otherwise nothing is known of it.
        """
        allowed = np.zeros((len(self.candidates), len(VERDICTS)), bool)
        for row, candidate, verdict in zip(allowed, self.candidates, self.verdicts):
            if verdict is not None:
                row[verdict] = True
            elif self._key(candidate.cue) in self.wordings:
                row[WRONG] = True
            elif self.labels.standings.get(candidate.claim, UNTRUE) == UNTRUE:
                row[[WRONG, UNREAL]] = True
            else:
                row[:] = True
        return allowed, allowed.sum(1) == 1


def analyse(book: Book) -> Analysis:
    document, reading = book
    return Analysis(document, reading, find_cast(document, reading), find_events(reading.tokens), ())


def example_of(corpus: str, name: str, fold: int, analysis: Analysis, labels: PlotLabels) -> Example:
    lookup = Lookup(analysis)
    presence = Presence(lookup)
    cues = find_cues(presence)
    candidates = [] if corpus == "sentences" else find_candidates(presence, cues)  # they have no story
    starts, offered = lookup.tokens.start, {each.cue[:2] for each in candidates}
    cues = [cue for cue in cues if cue[:2] in offered or (starts[cue.token], cue.kind) in labels.wordings]
    flags = list(describe_wordings(presence, cues))
    features = describe_tellings(presence, candidates) if candidates else {}
    return Example(corpus, name, fold, labels, presence, cues, flags, candidates, features)


def read_examples(shelf: Shelf) -> Iterator[Example]:
    for path in read_table(EVENTS):
        analysis = analyse(shelf.book(path))
        yield example_of("novels", path, max(fold_of(path), 0), analysis, novel_labels(path, analysis))
    yield from story_examples(shelf, "stories", all_stories())
    yield from story_examples(shelf, "tales", read_stories(TALES))
    text, labels = sentence_labels()
    yield example_of(
        "sentences", "sentences", NEVER_LEFT_OUT, analyse(shelf.story("sentences", text)), labels
    )


def story_examples(shelf: Shelf, corpus: str, stories: Iterable[Story]) -> Iterator[Example]:
    for story in stories:
        if story.tellings:
            analysis, fold = analyse(shelf.story(story.id, story.text)), max(story_fold(story), 0)
            yield example_of(corpus, story.id, fold, analysis, story_labels(story, analysis))
