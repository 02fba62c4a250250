"""Edges between characters, with their two-level labels: a supersense, then a word that like verbs share."""

import os
from collections.abc import Sequence

from talegraph.labels.confidence import sure_triples
from talegraph.labels.default import label_in_context
from talegraph.labels.methods import label_verbs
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
) -> tuple[Relation, ...]:
    """Every event between two characters, in text order. `model` is a folder with SBERT, for "paper"."""
    tokens = reading.tokens
    triples = list(sure_triples(tokens, cast, events))
    uses = [triple.use for triple, _ in triples]
    labels = label_verbs(document, tokens, uses, method=method, model=model)
    default_labels = labels if method == "default" else label_in_context(tokens, uses)
    relations = []
    for (triple, confidence), label, default in zip(triples, labels, default_labels):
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
