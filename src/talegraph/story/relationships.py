"""One record for each pair of characters: what passes between them, chapter by chapter."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from talegraph.records.edges import EdgeFilter
from talegraph.records.events import Relation
from talegraph.records.network import Citation, Episode, Relationship, Side, Sign, Tally
from talegraph.story.interactions import (
    Contact,
    Feeling,
    Interactions,
    Pair,
    cast_of,
    chapter_heading,
    cite,
    pair_of,
)
from talegraph.story.ties.categories import Categories
from talegraph.story.ties.deciding import find_ties
from talegraph.story.tone.warmth import tone, turning_points, warmth

Note = TypeVar("Note", Relation, Contact, Feeling)


class _Dealings(NamedTuple):
    """A pair's notes in one chapter."""

    book: Interactions
    relations: list[Relation]
    speeches: list[Contact]
    meetings: list[Contact]
    feelings: list[Feeling]


def relationships(
    books: Sequence[Interactions], edge_filter: EdgeFilter | None = None, ids: Collection[str] = ()
) -> list[Relationship]:
    """The heaviest first: all, those of one character, or those among several, in the order of `ids`.

    The filter's chapters bound everything but ties and the category; the rest of it chooses the events.
    """
    chosen = edge_filter or EdgeFilter()
    cast = cast_of(books)
    rank = {id_: number for number, id_ in enumerate(dict.fromkeys([*ids, *cast]))}
    ties = find_ties(books)
    categories = Categories(books, ties)

    def is_wanted(pair: Pair) -> bool:
        return (pair[0] in ids) + (pair[1] in ids) >= min(len(ids), 2)

    dealings = _dealings(books, chosen, is_wanted)
    only_tied = filter(is_wanted, ties) if chosen.chapters is None else ()
    found = []
    for pair in dict.fromkeys([*dealings, *only_tied]):
        first, second = sorted(pair, key=rank.__getitem__)
        chapters = dealings.get(pair, [])
        sides = _side(first, second, chapters, chosen), _side(second, first, chapters, chosen)
        together = sum(meeting.times for chapter in chapters for meeting in chapter.meetings)
        values = [sign.warmth for side in sides for sign in side.signs]
        relationship = Relationship(
            ids=(first, second),
            names=(cast[first].name, cast[second].name),
            documents=tuple(book.document.id for book in books),
            category=categories.of(pair),
            ties=tuple(ties.get(pair, ())),
            together=together,
            weight=together + sum(side.events + side.speeches for side in sides),
            warmth=warmth(values),
            tone=tone(values),
            sides=sides,
            chapters=tuple(_episode(first, second, chapter) for chapter in chapters),
        )
        if relationship.weight >= chosen.min_weight or (relationship.ties and chosen.min_weight == 1):
            found.append(relationship)
    return sorted(found, key=lambda each: (-each.weight, rank[each.ids[0]], rank[each.ids[1]]))


def tallies(citations: Iterable[Citation]) -> tuple[Tally, ...]:
    """Citations grouped by their word, the commonest first."""
    groups = defaultdict(list)
    for each in citations:
        groups[each.word].append(each)
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    return tuple(Tally(word, len(group), tuple(group)) for word, group in ranked)


def _dealings(
    books: Sequence[Interactions], chosen: EdgeFilter, is_wanted: Callable[[Pair], bool]
) -> dict[Pair, list[_Dealings]]:
    """Each pair's, in the order of the story."""
    found = defaultdict(list)
    for book in books:
        relations = _by_chapter_and_pair(filter(chosen.keeps, book.relations))
        speeches, meetings = _by_chapter_and_pair(book.speeches), _by_chapter_and_pair(book.meetings)
        feelings = _by_chapter_and_pair(book.feelings)
        keys = relations.keys() | speeches.keys() | meetings.keys() | feelings.keys()
        wanted = [(chapter, pair) for chapter, pair in keys if chosen.covers(chapter) and is_wanted(pair)]
        for key in sorted(wanted, key=lambda key: (-1 if key[0] is None else key[0], key[1])):
            found[key[1]].append(_Dealings(book, relations[key], speeches[key], meetings[key], feelings[key]))
    return found


def _by_chapter_and_pair(notes: Iterable[Note]) -> dict[tuple[int | None, Pair], list[Note]]:
    groups = defaultdict(list)
    for note in notes:
        groups[note.chapter, pair_of(note.source, note.target)].append(note)
    return groups


def _side(source: str, target: str, chapters: Sequence[_Dealings], chosen: EdgeFilter) -> Side:
    deeds = [cite(c.book, r, chosen.name(r)) for c in chapters for r in c.relations if r.source == source]
    signs = tuple(
        Sign(feeling.warmth, cite(chapter.book, feeling, feeling.word))
        for chapter in chapters
        for feeling in chapter.feelings
        if feeling.source == source
    )
    values = [sign.warmth for sign in signs]
    return Side(
        source=source,
        target=target,
        events=len(deeds),
        deeds=tallies(deeds),
        speeches=sum(speech.times for c in chapters for speech in c.speeches if speech.source == source),
        warmth=warmth(values),
        tone=tone(values),
        signs=signs,
        turning_points=turning_points(signs),
    )


def _episode(first: str, second: str, dealings: _Dealings) -> Episode:
    def events(source: str) -> int:
        return sum([relation.source == source for relation in dealings.relations])

    def speeches(source: str) -> int:
        return sum([speech.times for speech in dealings.speeches if speech.source == source])

    def felt(source: str) -> float | None:
        return warmth([feeling.warmth for feeling in dealings.feelings if feeling.source == source])

    note = (dealings.relations or dealings.speeches or dealings.meetings or dealings.feelings)[0]
    number, title = chapter_heading(dealings.book, note.chapter)
    return Episode(
        document=dealings.book.document.id,
        chapter=number,
        title=title,
        together=sum([meeting.times for meeting in dealings.meetings]),
        events=(events(first), events(second)),
        speeches=(speeches(first), speeches(second)),
        warmth=(felt(first), felt(second)),
        start=note.start,
        end=note.end,
    )
