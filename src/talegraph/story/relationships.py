"""One record for each pair of characters: what passes between them, chapter by chapter."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from talegraph.records.edges import EdgeFilter
from talegraph.records.events import Relation
from talegraph.records.story.network import Citation, Episode, Relationship, Side, Sign, Tally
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
from talegraph.story.ties.citing import Bonds, bonds_by_pair, cite_ties
from talegraph.story.tone.tones import FAINT, stretch_chances, stretch_tone, warmth_of
from talegraph.story.tone.warmth import turning_points, warmth

Note = TypeVar("Note", Relation, Contact, Feeling)


class _Dealings(NamedTuple):
    """A pair's notes in one chapter."""

    book: Interactions
    relations: list[Relation]
    speeches: list[Contact]
    meetings: list[Contact]
    feelings: list[Feeling]


class _Felt(NamedTuple):
    warmth: float | None
    tone: str


def relationships(
    books: Sequence[Interactions],
    edge_filter: EdgeFilter | None = None,
    ids: Collection[str] = (),
    limit: int | None = None,
) -> list[Relationship]:
    """The heaviest first: all, those of one character, or those among several, in the order of `ids`.

    The filter's chapters bound everything but ties and the category; the rest of it chooses the events.
    """
    chosen = edge_filter or EdgeFilter()
    cast = cast_of(books)
    rank = {id_: number for number, id_ in enumerate(dict.fromkeys([*ids, *cast]))}
    bonds = bonds_by_pair(books)

    def is_wanted(pair: Pair) -> bool:
        return (pair[0] in ids) + (pair[1] in ids) >= min(len(ids), 2)

    dealings = _dealings(books, chosen, is_wanted)
    tied = (pair for pair, theirs in bonds.items() if any(bond.kind for _, bond in theirs))
    only_tied = filter(is_wanted, tied) if chosen.chapters is None else ()
    weights = {pair: _weight(dealings.get(pair, [])) for pair in [*dealings, *only_tied]}
    found: list[Relationship] = []
    for pair in sorted(weights, key=lambda pair: (-weights[pair], sorted(map(rank.__getitem__, pair)))):
        if limit and len(found) == limit:
            break
        first, second = sorted(pair, key=rank.__getitem__)
        chapters, theirs = dealings.get(pair, []), bonds.get(pair, [])
        together = sum(meeting.times for chapter in chapters for meeting in chapter.meetings)
        felt = (
            _over_the_story(first, theirs, chapters)
            if chosen.chapters is None
            else _over_a_stretch(first, chapters, together)
        )
        sides = (
            _side(first, second, chapters, chosen, felt[0]),
            _side(second, first, chapters, chosen, felt[1]),
        )
        relationship = Relationship(
            ids=(first, second),
            names=(cast[first].name, cast[second].name),
            documents=tuple(book.document.id for book in books),
            category=_category(theirs),
            ties=cite_ties(theirs),
            together=together,
            weight=weights[pair],
            warmth=felt[2].warmth,
            tone=felt[2].tone,
            sides=sides,
            chapters=tuple(_episode(first, second, chapter) for chapter in chapters),
        )
        if relationship.weight >= chosen.min_weight or (relationship.ties and chosen.min_weight == 1):
            found.append(relationship)
    return found


def _weight(chapters: Sequence[_Dealings]) -> int:
    return sum(len(each.relations) + sum(c.times for c in each.meetings + each.speeches) for each in chapters)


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


def _category(bonds: Bonds) -> str:
    categories = [bond.category for _, bond in bonds]
    return "family" if "family" in categories else next(iter(categories), "social")


def _signs(first: str, chapters: Sequence[_Dealings]) -> tuple[list[float], list[float]]:
    """The warmth of the first one's signs, and of the other's."""
    feelings = [feeling for chapter in chapters for feeling in chapter.feelings]
    return [f.warmth for f in feelings if f.source == first], [
        f.warmth for f in feelings if f.target == first
    ]


def _felt(warmth: float, tone: str, signs: Sequence[float]) -> _Felt:
    return _Felt(None, "neutral") if tone == FAINT and not signs else _Felt(round(warmth, 3), tone)


def _over_the_story(first: str, bonds: Bonds, chapters: Sequence[_Dealings]) -> list[_Felt]:
    """What the first feels, what the other does, and both together."""
    own, back = _signs(first, chapters)
    if not bonds:
        return [_felt(0.0, FAINT, signs) for signs in (own, back, own + back)]
    _, bond = bonds[0]
    sides = [(bond.source_warmth, bond.source_tone), (bond.target_warmth, bond.target_tone)]
    sides = sides if bond.source == first else sides[::-1]
    both = (bond.source_warmth + bond.target_warmth) / 2, bond.tone
    return [_felt(*each, signs) for each, signs in zip([*sides, both], (own, back, own + back))]


def _over_a_stretch(first: str, chapters: Sequence[_Dealings], together: int) -> list[_Felt]:
    """The same for some chapters, from their signs alone."""
    own, back = _signs(first, chapters)
    sides = [stretch_chances(own, back, together), stretch_chances(back, own, together)]
    both = [(one + other) / 2 for one, other in zip(*sides)]
    return [
        _Felt(warmth_of(chances), stretch_tone(chances, signs)) if signs else _Felt(None, "neutral")
        for chances, signs in zip([*sides, both], (own, back, own + back))
    ]


def _side(source: str, target: str, chapters: Sequence[_Dealings], chosen: EdgeFilter, felt: _Felt) -> Side:
    deeds = [cite(c.book, r, chosen.name(r)) for c in chapters for r in c.relations if r.source == source]
    signs = tuple(
        Sign(feeling.warmth, cite(chapter.book, feeling, feeling.word))
        for chapter in chapters
        for feeling in chapter.feelings
        if feeling.source == source
    )
    return Side(
        source=source,
        target=target,
        events=len(deeds),
        deeds=tallies(deeds),
        speeches=sum(speech.times for c in chapters for speech in c.speeches if speech.source == source),
        warmth=felt.warmth,
        tone=felt.tone,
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
