"""Edges between characters, with their two-level labels: a supersense, then a word that like verbs share."""

import os
from collections.abc import Sequence

from talegraph.labels.default import label_in_context
from talegraph.labels.methods import label_verbs
from talegraph.labels.revision import Labelled
from talegraph.labels.significance import significance_of
from talegraph.labels.triples.referents import quote_at
from talegraph.records.cast import Cast
from talegraph.records.document import Document, chapter_at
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
    last: Labelled | None = None,
) -> tuple[Relation, ...]:
    """Every event between two characters, in text order. `model` is a folder with SBERT, for "paper"."""
    tokens, last = reading.tokens, last or Labelled()
    last.renew(tokens, cast, events)
    uses = [triple.use for triple, _ in last.triples]
    labels = default_labels = label_in_context(tokens, uses, last.odds)
    if method != "default":
        labels = label_verbs(document, tokens, uses, method=method, model=model)
    relations = []
    for (triple, confidence), label, default in zip(last.triples, labels, default_labels):
        event = triple.use.event
        start, end = tokens.span(*tokens.sentences[event.sentence])
        chapter, quote = chapter_at(document, start), quote_at(cast.quotes, event.token)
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
                speaker=quote.speaker if quote else None,
                event=triple.event,
                chapter=chapter - 1 if chapter else None,
                start=start,
                end=end,
                confidence=confidence,
                significance=significance_of(tokens, triple, default.word, spoken=quote is not None),
            )
        )
    return tuple(relations)
