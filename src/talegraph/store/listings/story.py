"""The plot and the ties by name, with their sentences, from the tables alone."""

from collections.abc import Callable, Sequence
from functools import cache

from talegraph.records.edges import EdgeFilter
from talegraph.records.listings import ListedEvent, ListedTie
from talegraph.records.story.network import Citation
from talegraph.records.story.ties import Bond, Ground
from talegraph.store.names import People
from talegraph.store.queries import Store
from talegraph.story.headlines import across_books


def list_plot(
    store: Store, ids: Sequence[str], names: Sequence[str], chosen: EdgeFilter, limit: int | None
) -> list[ListedEvent]:
    """In the order of the books. The limit keeps the most important."""
    with store.reading():
        people, cite = People(store.members(ids), names), citer(store)
        found = [
            (order, id_, event)
            for order, id_ in enumerate(people.documents(ids))
            for event in store.plot(id_)
            if chosen.covers(event.chapter) and people.concern(id_, event.source, event.target)
        ]
        kept = sorted(found, key=lambda each: -each[2].importance)[: limit or None]
        return [
            ListedEvent(
                kind=event.kind,
                source=people[id_, event.source].name,
                target=event.target and people[id_, event.target].name,
                source_id=event.source,
                target_id=event.target,
                confidence=round(event.confidence, 3),
                importance=round(event.importance, 3),
                evidence=cite(id_, Ground(event.chapter, event.start, event.end)),
                tellings=event.tellings,
                reason=event.reason,
            )
            for _, id_, event in sorted(kept, key=lambda each: (each[0], each[2].start))
        ]


def list_named_ties(store: Store, ids: Sequence[str], names: Sequence[str]) -> list[ListedTie]:
    """Those of the most mentioned first. A tie that several books of a series show is listed once."""
    with store.reading():
        people, cite = People(store.members(ids), names), citer(store)
        ids = people.documents(ids)

        def prominence(id_: str, tie: Bond) -> int:
            return people[id_, tie.source].mentions * people[id_, tie.target].mentions

        found = [
            (books[index], tie)
            for books in ([ids] if store.series else [[id_] for id_ in ids])
            for index, tie in across_books([store.ties(id_) for id_ in books])
            if people.concern(books[index], tie.source, tie.target)
        ]
        found.sort(key=lambda each: -prominence(*each))
        return [
            ListedTie(
                kind=tie.kind,
                source=people[id_, tie.source].name,
                target=people[id_, tie.target].name,
                source_id=tie.source,
                target_id=tie.target,
                role=tie.role,
                converse=tie.converse,
                category=tie.category,
                tone=tie.tone,
                confidence=round(tie.confidence, 3),
                evidence=cite(id_, tie.evidence[0]),
                since=tie.since and cite(id_, tie.since),
                until=tie.until and cite(id_, tie.until),
                basis=tie.basis,
            )
            for id_, tie in found
            if tie.kind
        ]


def citer(store: Store) -> Callable[[str, Ground], Citation]:
    text_of, chapters_of = cache(store.text), cache(store.chapters)

    def cite(document_id: str, ground: Ground) -> Citation:
        index, start, end, word = ground
        number, title = (None, "") if index is None else (index + 1, chapters_of(document_id)[index].title)
        sentence = " ".join(text_of(document_id)[start:end].split())
        return Citation(document_id, number, title, start, end, sentence, word)

    return cite
