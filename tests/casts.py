"""Reading a tiny story and asking about its cast by the words of the text."""

from functools import cache

import parses

from talegraph.cast import find_cast, find_series_cast
from talegraph.cast.names.spans import find_names
from talegraph.cast.names.usage import NamedBook
from talegraph.cast.prose import index_prose
from talegraph.cast.scorers import shipped
from talegraph.reader import read
from talegraph.sources.formats.plain import parse_text


@cache
def book(text, id="story.txt"):
    """A pilcrow starts a new paragraph."""
    document = parse_text(" ".join(text.split()).replace(" ¶ ", "\n\n"), id=id)
    return document, read(document)


def written(source):
    """The names of a written parse."""
    prose = index_prose(parses.document(source), parses.reading(source))
    return NamedBook(prose, find_names(prose, shipped))


class Story:
    def __init__(self, text, *corrections, cast=None):
        self.document, self.reading = book(text)
        self.cast = cast or find_cast(self.document, self.reading, corrections)
        self.by_id = {character.id: character for character in self.cast.characters}
        self.names = {character.name for character in self.cast.characters}

    def _holding(self, spans, words):
        position = self.document.text.index(words)
        bounds = {span: self.reading.tokens.span(span.start_token, span.end_token) for span in spans}
        around = [span for span, (start, end) in bounds.items() if start <= position < end]
        return min(around, key=lambda span: span.end_token - span.start_token, default=None)

    def who(self, words):
        """The names of those whom the first of these words refers to."""
        reference = self._holding(self.cast.references, words)
        return reference and " & ".join(sorted(self.by_id[id].name for id in reference.characters))

    def quote(self, words):
        return self._holding(self.cast.quotes, words)

    def speakers(self):
        return [quote.speaker and self.by_id[quote.speaker].name for quote in self.cast.quotes]

    def aliases(self):
        return {character.name: set(character.aliases) for character in self.cast.characters}


def series(*texts, corrections=()):
    casts = find_series_cast([book(text, f"{n}.txt") for n, text in enumerate(texts)], corrections)
    return [Story(text, cast=cast) for text, cast in zip(texts, casts)]
