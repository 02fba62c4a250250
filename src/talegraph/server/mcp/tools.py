"""The tools. Their docstrings and their parameters' descriptions are what an assistant is told of them."""

import sys
from collections.abc import Callable
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from talegraph.errors import TalegraphError
from talegraph.library import Library
from talegraph.records.document import Chapter
from talegraph.records.listings import DocumentInfo, Member
from talegraph.records.story.network import Relationship, Side
from talegraph.records.story.text import Line
from talegraph.search.results import FoundEvent
from talegraph.server.mcp.replies import HEADING, Citer, Json, clipped, known, page, tallied

_LONGEST_READ, _AROUND_A_PHRASE, _FOUND_SENTENCE, _BRIEF = 6000, 150, 600, 160  # characters
_DEEPEST_RANK = 100
_ALIASES, _IN_A_LIST, _WORDS = 8, 6, 12

Name = Annotated[str, Field(description="A character, by any of their names.", max_length=200)]
Words = Annotated[str | None, Field(max_length=200)]
Document = Annotated[str | None, Field(description="A document's id or title, if there are several.")]
First = Annotated[int | None, Field(description="Only from this chapter on.", ge=1)]
Last = Annotated[int | None, Field(description="Only up to this chapter.", ge=1)]
Offset = Annotated[int, Field(description="The last reply's next_offset.", ge=0, le=10_000)]
Limit = Annotated[int, Field(ge=1, le=50)]


class Tools:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.reading: list[Callable[..., Json]] = [
            self.contents,
            self.cast,
            self.profile,
            self.pair,
            self.plot,
            self.search_text,
            self.search_events,
            self.lines,
            self.read,
        ]

    @property
    def _cite(self) -> Citer:
        """Made anew, since a build may add documents while the server runs."""
        return Citer(several_documents=len(self.library.document_ids()) > 1)

    def contents(self, document: Document = None, offset: Offset = 0, limit: Limit = 50) -> Json:
        """List the library's documents or, for one document, its chapters with their positions."""
        found = self.library.documents(document)
        if len(found) != 1:
            return page(found, _document, offset, limit)

        def show(numbered: tuple[int, Chapter]) -> Json:
            number, chapter = numbered
            heading = clipped(chapter.title, HEADING)
            return known(chapter=number, heading=heading, start=chapter.start, end=chapter.end)

        chapters = list(enumerate(self.library.chapters(found[0].id), 1))
        return _document(found[0]) | page(chapters, show, offset, limit)

    def cast(self, document: Document = None, offset: Offset = 0, limit: Limit = 25) -> Json:
        """List the characters, the most mentioned first, with the other names that they go by."""
        several = len(self.library.document_ids()) > 1

        def show(member: Member) -> Json:
            return known(
                name=member.name,
                also=[alias for alias in member.aliases if alias != member.name][:_ALIASES],
                pronouns=member.pronouns,
                narrator=member.narrator or None,
                mentions=member.mentions,
                quotations=member.quotes,
                documents=member.documents if several else None,
            )

        members = sorted(self.library.cast(document), key=lambda member: -member.mentions)
        return page(members, show, offset, limit)

    def profile(self, name: Name, document: Document = None, last_chapter: Last = None) -> Json:
        """Say who one character is: how they are described, their main ties and events, what they do, and
        where they first and last appear. `totals` counts them all; `plot` and `pair` give more.
        """
        found, cite = self.library.profile(name, document, chapters=_range(None, last_chapter)), self._cite
        main = sorted(found.plot, key=attrgetter("importance"), reverse=True)[:_IN_A_LIST]
        return known(
            name=found.name,
            also=[alias for alias in found.aliases if alias != found.name][:_ALIASES],
            mentions=found.mentions,
            quotations=found.quotes,
            described_as=[
                known(phrase=clipped(each.phrase, _BRIEF), says=(each.speaker or "someone") * each.spoken)
                | cite.place(each.evidence[0])
                for each in found.descriptions[:_WORDS]
            ],
            ties=[cite.tie(tie, _BRIEF) for tie in found.ties[:_IN_A_LIST]],
            events=[cite.event(event, _BRIEF) for event in found.plot if event in main],
            does=tallied(found.does, _WORDS),
            undergoes=tallied(found.undergoes, _WORDS),
            first_appears=found.first_appearance and cite.place(found.first_appearance),
            last_appears=found.last_appearance and cite.place(found.last_appearance),
            totals={"ties": len(found.ties), "events": len(found.plot), "scenes": len(found.scenes)},
        )

    def pair(self, name: Name, other: Name, document: Document = None) -> Json:
        """Say what two characters are to each other: their ties, the main events between them, what each does
        to the other, and where their feelings turn. Warmth runs from -1 (hostile) to 1.
        """
        if not self.library.series:
            document = self.library.character(name, document).documents[0]
        cite = self._cite
        events = self.library.plot(name, other, document=document, limit=_IN_A_LIST)
        found = known(
            ties=[cite.tie(tie) for tie in self.library.ties(name, other, document=document)[:2]],
            events=[cite.event(event, 2 * _BRIEF) for event in events],
        )
        for pair in self.library.relationships(name, other, document=document)[:1]:
            found |= {"tone": pair.tone, "paragraphs_together": pair.together}
            found["sides"] = [_side(pair, side, cite) for side in pair.sides]
        return found or {"note": "Nothing was found between these two."}

    def plot(
        self,
        names: Annotated[
            list[Name], Field(description="One character's events, or those among several.")
        ] = [],  # noqa: B006
        document: Document = None,
        first_chapter: First = None,
        last_chapter: Last = None,
        offset: Offset = 0,
        limit: Limit = 15,
    ) -> Json:
        """List the main events in the order of the book, each with its sentence: who loves, marries, leaves,
        kills, rescues or deceives whom, who dies, and the like. What is only feared or planned is left out.
        """
        events = self.library.plot(*names, document=document, chapters=_range(first_chapter, last_chapter))
        return page(events, self._cite.event, offset, limit)

    def search_text(
        self,
        query: Annotated[str, Field(description="A question, or words of the passage sought.", min_length=1)],
        exact: Annotated[
            bool, Field(description="Give every place of just this phrase, in order; marr* finds married.")
        ] = False,
        document: Document = None,
        first_chapter: First = None,
        last_chapter: Last = None,
        offset: Offset = 0,
        limit: Limit = 8,
    ) -> Json:
        """Find the sentences likeliest to answer a question, the best first. A character's name also finds
        their other names and pronouns. The first search of a large library may be slow.
        """
        chapters, cite = _range(first_chapter, last_chapter), self._cite
        if exact:
            places = self.library.occurrences(
                query, document=document, chapters=chapters, context=_AROUND_A_PHRASE
            )
            return page(places, lambda each: cite.passage(each, _FOUND_SENTENCE), offset, limit)
        depth = min(offset + limit + 1, _DEEPEST_RANK)
        reply = self.library.ask(query, limit=depth, document=document, chapters=chapters, events=False)
        found = page(
            reply.passages, lambda each: cite.passage(each, _FOUND_SENTENCE), offset, limit, is_all=False
        )
        return found | known(warnings=reply.warnings)

    def search_events(
        self,
        who: Annotated[Words, Field(description="Who does it: a character or a noun.")] = None,
        did: Annotated[Words, Field(description="A verb, in any form.")] = None,
        whom: Annotated[Words, Field(description="To or with whom.")] = None,
        what: Annotated[Words, Field(description="Words of its object.")] = None,
        where: Annotated[Words, Field(description="Words of the place.")] = None,
        when: Annotated[Words, Field(description="Words of the time.")] = None,
        unasserted: Annotated[bool, Field(description="Also what is denied, supposed or asked.")] = False,
        document: Document = None,
        first_chapter: First = None,
        last_chapter: Last = None,
        offset: Offset = 0,
        limit: Limit = 10,
    ) -> Json:
        """Find every clause that fits all the slots given, in the order of the text, with pronouns resolved:
        who="Ann", did="give" finds "she gave him the key".
        """
        slots = {"who": who, "did": did, "whom": whom, "what": what, "where": where, "when": when}
        chapters, cite = _range(first_chapter, last_chapter), self._cite
        found = self.library.events(
            **slots, document=document, chapters=chapters, unasserted=unasserted, limit=offset + limit + 1
        )

        def show(event: FoundEvent) -> Json:
            return {"event": clipped(event.summary, _BRIEF)} | cite.passage(event.passage)

        return page(found.events, show, offset, limit, is_all=not found.more)

    def lines(
        self,
        name: Name,
        to: Annotated[Words, Field(description="Only what is said to this character.")] = None,
        document: Document = None,
        first_chapter: First = None,
        last_chapter: Last = None,
        offset: Offset = 0,
        limit: Limit = 15,
    ) -> Json:
        """List what one character says, in the order of the book."""
        chapters, cite = _range(first_chapter, last_chapter), self._cite

        def show(line: Line) -> Json:
            return known(to=line.addressees, confidence=round(line.confidence, 2)) | cite.passage(line)

        return page(
            self.library.lines(name, to=to, document=document, chapters=chapters), show, offset, limit
        )

    def read(
        self,
        start: Annotated[int | None, Field(description="A position that another tool gave.", ge=0)] = None,
        end: Annotated[int | None, Field(description="By default 2,000 characters on.", ge=0)] = None,
        context: Annotated[int, Field(description="Characters to add on each side.", ge=0, le=2500)] = 0,
        chapter: Annotated[
            int | None, Field(description="Read this chapter, and give no start.", ge=1)
        ] = None,
        document: Document = None,
    ) -> Json:
        """Read the book's own text, 6,000 characters at most. If the span or chapter is longer, the reply has
        `next`: the start and end with which to read on.
        """
        if start is None and chapter is None:
            raise TalegraphError("give a start or a chapter")
        if start is not None and end is None:
            end = start + _LONGEST_READ // 3
        chapters = _range(chapter, chapter)
        whole = self.library.span(start, end, document=document, chapters=chapters, context=context)
        stop = min(whole.end, whole.start + _LONGEST_READ)
        shown = self._cite.place(whole) | {"end": stop, "text": whole.text[:_LONGEST_READ]}
        return shown | known(next={"start": stop, "end": whole.end} if stop < whole.end else None)


def _range(first: int | None, last: int | None) -> tuple[int, int] | None:
    if first and last and first > last:
        raise TalegraphError(f"first_chapter {first} comes after last_chapter {last}")
    return (first or 1, last or sys.maxsize) if first or last else None


def _document(info: DocumentInfo) -> Json:
    return known(
        document=info.id, title=clipped(info.title, _BRIEF), words=info.words, chapters=info.chapters
    )


def _side(pair: Relationship, side: Side, cite: Citer) -> Json:
    names = dict(zip(pair.ids, pair.names))
    sharpest = sorted(side.turning_points, key=lambda point: -abs(point.after - point.before))[:2]
    return known(
        of=names[side.source],
        towards=names[side.target],
        tone=side.tone,
        warmth=side.warmth and round(side.warmth, 2),
        does=tallied(side.deeds, _WORDS),
        quotations=side.speeches,
        turns=[
            {"warmth": [round(point.before, 2), round(point.after, 2)]} | cite.passage(point.evidence, _BRIEF)
            for point in side.turning_points
            if point in sharpest
        ],
    )
