"""The sentences of a page that holds only the evidence, and not the book."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter

from talegraph.explorer.columns import Table
from talegraph.network.picture.narrative import Narrative
from talegraph.records.document import Span
from talegraph.records.edges import EdgeFilter, group_edges
from talegraph.records.story.ties import Bond

SHARE = 0.1  # of the story's length


def excerpts(
    narrative: Narrative, ties: Sequence[Bond], pairs: Sequence[Table], sentences: Sequence[Span]
) -> list[Span]:
    """Those of the `sentences` that show the most, as far as they fit in the share; in text order."""
    room = SHARE * sum(end - start for start, end in sentences)
    kept: set[Span] = set()
    for start, end in _evidence(narrative, ties, pairs):
        first = bisect_right(sentences, start, key=itemgetter(1))
        wanted = set(sentences[first : bisect_left(sentences, end, key=itemgetter(0))]) - kept
        if (length := sum(end - start for start, end in wanted)) <= room:
            kept |= wanted
            room -= length
    return sorted(kept)


def _evidence(narrative: Narrative, ties: Sequence[Bond], pairs: Sequence[Table]) -> Iterator[Span]:
    """The most wanted first: main events, ties, turning points, and the best sentence of each edge."""
    yield from ((event.start, event.end) for event in narrative.plot)
    yield from ((tie.start, tie.end) for tie in ties)
    yield from ((bound.start, bound.end) for tie in ties for bound in (tie.since, tie.until) if bound)
    yield from ((turn["start"], turn["end"]) for pair in pairs for s in pair["sides"] for turn in s["turns"])
    for edge in group_edges(narrative.relations, EdgeFilter()):
        yield edge.evidence.start, edge.evidence.end
