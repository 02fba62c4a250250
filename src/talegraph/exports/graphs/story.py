"""The ties and the plot of a graph, and the fields by which they reach its nodes and edges."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from talegraph.english.story.plot_wording import retell
from talegraph.english.story.tie_wording import said_of_one
from talegraph.exports.escaping import one_line
from talegraph.exports.selection import Selection
from talegraph.records.analysis import Analysis
from talegraph.records.cast import model_in
from talegraph.records.story.plot import MUTUAL_KINDS, PlotEvent
from talegraph.records.story.ties import Bond
from talegraph.story.headlines import across_books, main_ties
from talegraph.story.interactions import Pair

Record = TypeVar("Record", Bond, PlotEvent)


class Cited(NamedTuple, Generic[Record]):
    record: Record
    document: str
    sentence: str


class Story(NamedTuple):
    ties: Sequence[Cited[Bond]] = ()  # a pair's main one first
    plot: Sequence[Cited[PlotEvent]] = ()  # in the order of the books

    @property
    def dead(self) -> set[str | None]:
        deaths = (event for event, _, _ in self.plot if event.kind in ("die", "kill"))
        return {event.target or event.source for event in deaths}

    def among(self, ids: Iterable[str]) -> "Story":
        kept = {None, *ids}
        return Story(
            [tie for tie in self.ties if {tie.record.source, tie.record.target} <= kept],
            [event for event in self.plot if {event.record.source, event.record.target} <= kept],
        )


def story_of(analysis: Analysis, selection: Selection) -> Story:
    def cited(record: Record) -> Cited[Record]:
        return Cited(
            record, analysis.document.id, one_line(analysis.document.text[record.start : record.end])
        )

    plot = sorted(selection.plot(analysis), key=lambda event: event.start)
    return Story([cited(tie) for tie in selection.ties(analysis)], [cited(event) for event in plot])


def joined(books: Sequence[Story], prefix: str) -> Story:
    """That of a whole cast, with a prefix to the characters' ids."""

    def prefixed(cited: Cited[Record]) -> Cited[Record]:
        source, target = cited.record.source, cited.record.target
        return cited._replace(
            record=replace(cited.record, source=prefix + source, target=target and prefix + target)
        )

    cited = [{each.record: each for each in book.ties} for book in books]
    ties = [prefixed(cited[index][tie]) for index, tie in across_books([list(book) for book in cited])]
    return Story(ties, [prefixed(event) for book in books for event in book.plot])


def node_fields(story: Story, names: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    """Each character's `ties` and `plot`, in words."""
    found: dict[str, dict[str, list[str]]] = {id_: {"ties": [], "plot": []} for id_ in names}
    for tie, _, _ in story.ties:
        for id_, role, other in ((tie.source, tie.role, tie.target), (tie.target, tie.converse, tie.source)):
            if role:
                found[id_]["ties"].append(f"{said_of_one(role)} {names[other]}{_mark(tie.basis)}")
    for event, _, _ in story.plot:
        clause = retell(event.kind, names[event.source], event.target and names[event.target])
        for id_ in filter(None, (event.source, event.target)):
            found[id_]["plot"].append(clause + _mark(event.reason))
    return {id_: {name: "; ".join(items) for name, items in each.items()} for id_, each in found.items()}


def _mark(reason: str) -> str:
    return f" ({reason})" if model_in(reason) else ""


def edge_fields(story: Story) -> dict[Pair, dict[str, Any]]:
    """The `tie`, `tone` and `plot` from a source to a target, and the `reviewer` who gave any of them."""
    found: dict[Pair, dict[str, str]] = defaultdict(dict)
    for tie in main_ties(cited.record for cited in story.ties):
        shared = {"tone": tie.tone, "reviewer": model_in(tie.basis)}
        found[tie.source, tie.target] = {"tie": tie.role} | shared
        found[tie.target, tie.source] = {"tie": tie.converse} | shared
    for event, _, _ in story.plot:
        way = event.source, event.target or ""
        for fields in [found[way], *([found[way[::-1]]] if event.kind in MUTUAL_KINDS else [])]:
            fields["plot"] = "; ".join(filter(None, (fields.get("plot"), event.kind)))
            fields["reviewer"] = fields.get("reviewer") or model_in(event.reason)
    return found
