"""One record for each pair of characters: what passes between them, chapter by chapter."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from talegraph.network.categories import Categories
from talegraph.network.chronicle import Chronicle, Contact, Feeling, Pair, cast_of, pair_of, passage
from talegraph.network.ties import find_ties
from talegraph.network.warmth import tone, turning_points, warmth
from talegraph.records.edges import EdgeFilter
from talegraph.records.events import Relation
from talegraph.records.network import Episode, Passage, Relationship, Side, Sign, Tally


@dataclass(slots=True)
class _Dealings:
    """A pair's notes in one chapter."""

    book: Chronicle
    chapter: int | None
    relations: list[Relation] = field(default_factory=list)
    speeches: list[Contact] = field(default_factory=list)
    meetings: list[Contact] = field(default_factory=list)
    feelings: list[Feeling] = field(default_factory=list)


def relationships(
    books: Sequence[Chronicle], edge_filter: EdgeFilter | None = None, ids: Collection[str] = ()
) -> list[Relationship]:
    """The heaviest first: all, those of one character, or those among several, in the order of `ids`.

    The filter's chapters bound everything but ties and the category; the rest of it chooses the events.
    """
    chosen = edge_filter or EdgeFilter()
    cast = cast_of(books)
    rank = {id_: number for number, id_ in enumerate(dict.fromkeys([*ids, *cast]))}
    ties = find_ties(books)
    categories = Categories(books, ties)
    dealings = _dealings(books, chosen)
    found = []
    for pair in dict.fromkeys([*dealings, *(ties if chosen.chapters is None else ())]):
        if sum(id_ in ids for id_ in pair) < min(len(ids), 2):
            continue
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


def tallies(passages: Iterable[Passage]) -> tuple[Tally, ...]:
    """Passages grouped by their word, the commonest first."""
    groups = defaultdict(list)
    for each in passages:
        groups[each.word].append(each)
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    return tuple(Tally(word, len(group), tuple(group)) for word, group in ranked)


def _dealings(books: Sequence[Chronicle], chosen: EdgeFilter) -> dict[Pair, list[_Dealings]]:
    found = defaultdict(list)
    for book in books:
        chapters: dict[tuple[int, Pair], _Dealings] = {}
        for kind in ("relations", "speeches", "meetings", "feelings"):
            for note in getattr(book, kind):
                if chosen.keeps(note) if kind == "relations" else chosen.covers(note.chapter):
                    key = -1 if note.chapter is None else note.chapter, pair_of(note.source, note.target)
                    if key not in chapters:
                        chapters[key] = _Dealings(book, note.chapter)
                    getattr(chapters[key], kind).append(note)
        for key in sorted(chapters):
            found[key[1]].append(chapters[key])
    return found


def _side(source: str, target: str, chapters: Sequence[_Dealings], chosen: EdgeFilter) -> Side:
    deeds = [passage(c.book, r, chosen.name(r)) for c in chapters for r in c.relations if r.source == source]
    signs = tuple(
        Sign(feeling.warmth, passage(chapter.book, feeling, feeling.word))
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
    def figures(source: str) -> tuple[int, int, float | None]:
        return (
            sum(relation.source == source for relation in dealings.relations),
            sum(speech.times for speech in dealings.speeches if speech.source == source),
            warmth([feeling.warmth for feeling in dealings.feelings if feeling.source == source]),
        )

    there, back = figures(first), figures(second)
    notes = dealings.relations or dealings.speeches or dealings.meetings or dealings.feelings
    where = passage(dealings.book, notes[0])
    together = sum(meeting.times for meeting in dealings.meetings)
    return Episode(
        where.document,
        where.chapter,
        where.chapter_title,
        together,
        (there[0], back[0]),
        (there[1], back[1]),
        (there[2], back[2]),
        where.start,
        where.end,
    )
