"""The text itself: a span, some chapters, the places of a phrase, and one character's lines."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.records.document import Span
from talegraph.records.edges import EdgeFilter
from talegraph.records.story.text import Line, TextSpan
from talegraph.store.queries import Store

_LOOKALIKES = {mark: f"[{marks}]" for marks in ("'‘’", '"“”') for mark in marks}


class _Text:
    def __init__(self, store: Store, document: str) -> None:
        self.document, self.text, self.chapters = document, store.text(document), store.chapters(document)
        self._starts = [chapter.start for chapter in self.chapters]

    def chapter_at(self, position: int) -> int | None:
        """As an index."""
        index = bisect_right(self._starts, position) - 1
        return index if index >= 0 and position < self.chapters[index].end else None

    def fields(self, start: int, end: int) -> tuple[str, int | None, str, int, int, str]:
        """Those of a `TextSpan`."""
        index = self.chapter_at(start)
        number, title = (None, "") if index is None else (index + 1, self.chapters[index].title)
        return self.document, number, title, start, end, self.text[start:end]

    def span_of(self, chapters: tuple[int, int]) -> Span:
        if not (chosen := self.chapters[max(chapters[0] - 1, 0) : max(chapters[1], 0)]):
            has = f"chapters 1 to {len(self.chapters)}" if self.chapters else "no chapters"
            raise UnknownNameError(f"{self.document} has {has}")
        return chosen[0].start, chosen[-1].end

    def widened(self, start: int, end: int, context: int) -> Span:
        """By whole words, and never into another chapter, which may be one that is not to be given away."""
        if context <= 0:
            return start, end
        first, last = self.chapter_at(start), self.chapter_at(max(start, end - 1))
        floor = 0 if first is None else self.chapters[first].start
        ceiling = len(self.text) if last is None else self.chapters[last].end
        before = self.text[max(floor, start - context) : start]
        after = self.text[end : min(ceiling, end + context)]
        if start - context > floor:
            before = re.sub(r"^\S*", "", before)
        if end + context < ceiling:
            after = re.sub(r"^\S*", "", after[::-1])[::-1]
        return start - len(before.lstrip()), end + len(after.rstrip())


def span_in(
    store: Store, document: str, start: int | None, end: int | None, chosen: EdgeFilter, context: int
) -> TextSpan:
    """An end beyond the text's is taken for the text's."""
    with store.reading():
        book = _Text(store, document)
    if chosen.chapters:
        if (start, end) != (None, None):
            raise TalegraphError("give either positions or chapters, not both")
        start, end = book.span_of(chosen.chapters)
    start, size = start or 0, len(book.text)
    if not 0 <= start < max(size, 1):
        raise UnknownNameError(f"{document} has no position {start}: its text runs from 0 to {size}")
    if end is not None and end < start:
        raise TalegraphError(f"the span {start}-{end} ends before it starts")
    return TextSpan(*book.fields(*book.widened(start, size if end is None else min(end, size), context)))


def find_phrase(
    store: Store, ids: Sequence[str], words: str, chosen: EdgeFilter, context: int
) -> list[TextSpan]:
    """Whatever the case, line breaks, italics and style of quotation marks. A word may end in *."""
    if not re.search(r"[^\W_]", words):
        raise TalegraphError("give at least one word to look for")
    pattern = re.compile(_pattern(words), re.IGNORECASE)
    found = []
    with store.reading():
        for document in ids:
            if not (matches := list(pattern.finditer(store.text(document)))):
                continue
            book, shown_until = _Text(store, document), 0
            for match in matches:
                if match.end() > shown_until and chosen.covers(book.chapter_at(match.start())):
                    start, shown_until = book.widened(*match.span(), context)
                    found.append(TextSpan(*book.fields(start, shown_until)))
    return found


def _pattern(words: str) -> str:
    """
    >>> re.findall(_pattern("don't marr*"), "I don’t\\n_marry_; don't mar")
    ['don’t\\n_marry']
    """

    def spelt(word: str) -> str:
        letters = "".join(_LOOKALIKES.get(letter) or re.escape(letter) for letter in word.rstrip("*"))
        return letters + r"[^\W_]*+" * word.endswith("*")

    parts = [word for word in words.split() if word.strip("*")]
    before = r"(?<![^\W_])" * parts[0][0].isalnum()
    return before + r"[\s_]+".join(map(spelt, parts)) + r"(?![^\W_])" * parts[-1][-1].isalnum()


def list_lines(store: Store, ids: Sequence[str], name: str, to: str | None, chosen: EdgeFilter) -> list[Line]:
    quotes = """
        SELECT number, start, "end", confidence, reason FROM quotes
        WHERE document = ? AND speaker = ? ORDER BY number"""
    hearers = """
        SELECT quote, id, name FROM addressees AS a
        JOIN characters AS c ON c.document = a.document AND c.id = a.character
        WHERE a.document = ? ORDER BY quote, a.number"""
    lines = []
    with store.reading():
        meant = {(id_, m.id) for m in store.find_members(to, ids) for id_ in m.documents} if to else None
        for speaker in store.find_members(name, ids):
            for document in speaker.documents:
                book, addressees = _Text(store, document), defaultdict[int, dict[str, str]](dict)
                for number, id_, hearer in store.rows(hearers, document):
                    addressees[number][id_] = hearer
                for number, start, end, confidence, reason in store.rows(quotes, document, speaker.id):
                    heard = addressees[number]
                    is_meant = meant is None or any((document, id_) in meant for id_ in heard)
                    if is_meant and chosen.covers(book.chapter_at(start)):
                        voice = speaker.name, tuple(heard.values()), round(confidence, 3), reason
                        lines.append(Line(*book.fields(start, end), *voice))
    return lines
