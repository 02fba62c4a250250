"""Edges between characters, and their two-level labels: a supersense, then a lowest common hypernym."""

import os
from bisect import bisect_right
from collections.abc import Sequence

from talegraph.labels.methods import label_verbs
from talegraph.labels.triples import find_triples
from talegraph.records.cast import Cast
from talegraph.records.chapters import chapter_at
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
    triples = find_triples(tokens, cast, events)
    labels = label_verbs(document, tokens, [triple.use for triple in triples], method=method, model=model)
    quote_starts = [quote.start_token for quote in cast.quotes]

    def speaker_at(token: int) -> str | None:
        index = bisect_right(quote_starts, token) - 1
        return cast.quotes[index].speaker if index >= 0 and token < cast.quotes[index].end_token else None

    relations = []
    for triple, label in zip(triples, labels):
        event = triple.use.event
        start, end = tokens.span(*tokens.sentences[event.sentence])
        chapter = chapter_at(document, start)
        relations.append(
            Relation(
                source=triple.source,
                target=triple.target,
                verb=event.verb,
                phrase=triple.use.phrase,
                supersense=label.supersense.removeprefix("verb."),
                label=label.word,
                synset=label.synset,
                status=event.status,
                speaker=speaker_at(event.token),
                event=triple.event,
                chapter=chapter - 1 if chapter else None,
                start=start,
                end=end,
            )
        )
    return tuple(relations)
