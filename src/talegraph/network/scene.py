"""An analysis indexed by token: who is meant, who is speaking, and where in the book it is."""

from bisect import bisect_right
from collections.abc import Container

import numpy as np

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Quote
from talegraph.records.document import Document
from talegraph.records.events import Event
from talegraph.records.reading import Tokens


def _chapter_of_each(tokens: Tokens, document: Document) -> list[int | None]:
    chapters: list[int | None] = [None] * len(tokens)
    for index, chapter in enumerate(document.chapters):
        first, last = tokens.start.searchsorted(np.array([chapter.start, chapter.end], tokens.start.dtype))
        chapters[first:last] = [index] * (last - first)
    return chapters


class Scene:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.tokens = tokens = analysis.reading.tokens
        self._quote_starts = [quote.start_token for quote in analysis.cast.quotes]
        self.chapters = _chapter_of_each(tokens, analysis.document)
        firsts = tokens.sentence_starts
        lasts = np.append(firsts[1:], len(tokens))[: len(firsts)] - 1
        self._spans = list(zip(tokens.start[firsts].tolist(), tokens.end[lasts].tolist()))
        self._names = {
            token: reference.characters[0]
            for reference in analysis.cast.references
            if reference.form == "name"
            for token in range(reference.start_token, reference.end_token)
        }
        self.people: dict[int, tuple[str, ...]] = {token: (id_,) for token, id_ in self._names.items()}
        self.people |= {reference.head_token: reference.characters for reference in analysis.cast.references}
        self.confidence = {
            reference.head_token: reference.confidence for reference in analysis.cast.references
        }
        narrators = [character.id for character in analysis.cast.characters if character.narrator]
        self._narrator = narrators[0] if len(narrators) == 1 else ""
        heads, deprels = tokens.heads, tokens.deprels
        self.clauses: dict[int, Event] = {  # by predicate, which is "kind" in "he was kind"
            heads[event.token] if deprels[event.token] == "cop" else event.token: event
            for event in analysis.events
        }

    def person(self, token: int) -> str | None:
        """The one character that a token stands for."""
        found = self.people.get(token)
        return found[0] if found and len(found) == 1 else None

    def named(self, token: int) -> str | None:
        """The character whose name a token is part of."""
        return self._names.get(token)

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
        return (quote.speaker or "") if quote else self._narrator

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

    def place(self, token: int) -> tuple[int | None, int, int]:
        """A token's chapter, and the span of its sentence."""
        return self.chapters[token], *self._spans[self.tokens.sentence_of[token]]

    def find(self, lemmas: Container[str]) -> list[int]:
        """The tokens that have one of these lemmas, in any case."""
        wanted = np.array([string.lower() in lemmas for string in self.tokens.strings], bool)
        return np.flatnonzero(wanted[self.tokens.lemma]).tolist()
