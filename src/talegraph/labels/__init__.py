"""Edges between characters, and their two-level labels: a supersense, then a lowest common hypernym."""

import os
from bisect import bisect_right
from collections.abc import Sequence

from talegraph.labels.links import find_links
from talegraph.labels.methods import label_verbs
from talegraph.records.cast import Cast
from talegraph.records.document import Document
from talegraph.records.events import Event, Relation
from talegraph.records.reading import Reading

__all__ = ["label_relations"]


def label_relations(
    document: Document,
    reading: Reading,
    cast: Cast,
    events: Sequence[Event],
    *,
    method: str = "default",
    model: str | os.PathLike[str] | None = None,
) -> tuple[Relation, ...]:
    """Every event between two characters, in text order. `model` is a folder with SBERT, for "paper"."""
    tokens = reading.tokens
    links = find_links(tokens, cast, events)
    labels = label_verbs(document, tokens, [link.use for link in links], method=method, model=model)
    quote_starts = [quote.start_token for quote in cast.quotes]
    chapter_starts = [chapter.start for chapter in document.chapters]

    def speaker_at(token: int) -> str | None:
        index = bisect_right(quote_starts, token) - 1
        return cast.quotes[index].speaker if index >= 0 and token < cast.quotes[index].end_token else None

    def chapter_at(position: int) -> int | None:
        index = bisect_right(chapter_starts, position) - 1
        return index if index >= 0 and position < document.chapters[index].end else None

    relations = []
    for link, label in zip(links, labels):
        event = link.use.event
        start, end = tokens.span(*tokens.sentences[event.sentence])
        relations.append(
            Relation(
                source=link.source,
                target=link.target,
                verb=event.verb,
                phrase=link.use.phrase,
                supersense=label.supersense.removeprefix("verb."),
                label=label.word,
                synset=label.synset,
                status=event.status,
                speaker=speaker_at(event.token),
                event=link.event,
                chapter=chapter_at(start),
                start=start,
                end=end,
            )
        )
    return tuple(relations)
