"""What an analysis says of each token: who is meant, who is speaking, and where in the book it is."""

from bisect import bisect_right
from collections.abc import Iterable
from copy import copy
from functools import cached_property
from operator import attrgetter

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Quote
from talegraph.records.document import Span
from talegraph.records.events import Event
from talegraph.story.columns import CastColumns
from talegraph.story.groundwork import Groundwork, Once


class Lookup(Once):
    """Each table is made when it is first needed."""

    def __init__(self, analysis: Analysis, groundwork: Groundwork | None = None) -> None:
        super().__init__()
        self.analysis, self.tokens = analysis, analysis.reading.tokens
        self.groundwork = groundwork or Groundwork(analysis.document, analysis.reading, analysis.events)

    def of(self, analysis: Analysis) -> "Lookup":
        """For an analysis with the same cast and events, with the tables that are made already."""
        other = copy(self)
        other.analysis = analysis
        return other

    @cached_property
    def columns(self) -> CastColumns:
        return CastColumns(self.analysis.cast, len(self.tokens))

    @cached_property
    def people(self) -> dict[int, tuple[str, ...]]:
        """The characters that each token stands for, if it heads a reference or is part of a name."""
        found: dict[int, tuple[str, ...]] = dict(zip(self.names, zip(self.names.values())))
        found.update(map(attrgetter("head_token", "characters"), self.analysis.cast.references))
        return found

    @cached_property
    def confidence(self) -> dict[int, float]:
        return {reference.head_token: reference.confidence for reference in self.analysis.cast.references}

    @cached_property
    def clauses(self) -> dict[int, Event]:
        return self.groundwork.clauses

    @cached_property
    def names(self) -> dict[int, str]:
        """The character whose name each token is part of."""
        return {
            token: reference.characters[0]
            for reference in self.analysis.cast.references
            if reference.form == "name"
            for token in range(reference.start_token, reference.end_token)
        }

    @cached_property
    def narrator(self) -> str:
        """ "" unless there is just one."""
        narrators = [character.id for character in self.analysis.cast.characters if character.narrator]
        return narrators[0] if len(narrators) == 1 else ""

    @cached_property
    def _quote_starts(self) -> list[int]:
        return [quote.start_token for quote in self.analysis.cast.quotes]

    def person(self, token: int) -> str | None:
        """The one character that a token stands for."""
        found = self.people.get(token)
        return found[0] if found and len(found) == 1 else None

    def named(self, token: int) -> str | None:
        return self.names.get(token)

    def child(self, token: int, *deprels: str) -> int | None:
        for child in self.tokens.children[token]:
            if self.tokens.deprels[child] in deprels:
                return child
        return None

    def owner(self, token: int) -> str | None:
        """Whose it is, in "her pride" or "Owen's wife"."""
        possessor = self.child(token, "nmod:poss")
        return None if possessor is None else self.person(possessor)

    def preposition(self, token: int) -> str:
        case = self.child(token, "case")
        return "" if case is None else self.tokens.lower[case]

    def quote(self, token: int) -> Quote | None:
        index = bisect_right(self._quote_starts, token) - 1
        quotes = self.analysis.cast.quotes
        return quotes[index] if index >= 0 and token < quotes[index].end_token else None

    def voice(self, token: int) -> str:
        """The speaker, or else the narrator; "" when unknown."""
        quote = self.quote(token)
        return (quote.speaker or "") if quote else self.narrator

    def quote_beside(self, token: int) -> Quote | None:
        """The quotation that ends or begins in a token's sentence."""
        first, last = self.tokens.sentences[self.tokens.sentence_of[token]]
        index = bisect_right(self._quote_starts, last) - 1
        quotes = self.analysis.cast.quotes
        for quote in quotes[max(0, index - 1) : index + 1]:
            paragraphs = self.tokens.paragraph_of
            if quote.end_token >= first and paragraphs[quote.start_token] == paragraphs[token]:
                return quote
        return None

    def chapter(self, token: int) -> int | None:
        """An index into the document's chapters."""
        return None if (index := self.groundwork.chapter_of.item(token)) < 0 else index

    def place(self, token: int) -> tuple[int | None, int, int]:
        """A token's chapter, and the span of its sentence."""
        return self.chapter(token), *self.sentence_span(token)

    def sentence_span(self, token: int) -> Span:
        return self.tokens.sentence_spans[self.tokens.sentence_of[token]]

    def find(self, lemmas: Iterable[str]) -> list[int]:
        """The tokens that have one of these lemmas, in any case."""
        return self.tokens.lemmas_among(lemmas).nonzero()[0].tolist()
