"""One sentence with all that is known about it, cut out of its document so that it is cheap to walk."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

import numpy as np

from talegraph.english.folding import fold
from talegraph.mining.graphs.conceptual import ConceptualGraph, character_names, conceptual_graphs
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE, Character, Quote, Reference
from talegraph.records.document import Document, chapter_at
from talegraph.records.events import Argument, Event, Relation
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import MENTION_TYPES
from talegraph.search.index.terms import character_terms, terms_in_name, word_terms
from talegraph.search.results import Passage

_COLUMNS = ("start", "end", "upos", "tag", "deprel", "supersense", "verb_scores", "realis")


@dataclass(frozen=True, eq=False)
class Book:
    """An analysis, with the look-ups that its sentences share."""

    analysis: Analysis

    @cached_property
    def characters(self) -> dict[str, Character]:
        return {character.id: character for character in self.analysis.cast.characters}

    @cached_property
    def terms(self) -> dict[str, frozenset[str]]:
        return character_terms(self.analysis.cast.characters)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """1 for the most mentioned character."""
        return {id_: rank for rank, id_ in enumerate(self.characters, 1)}

    @cached_property
    def bearers(self) -> dict[str, set[str]]:
        """The ids of those who go by each alias, as `fold` spells it."""
        found = defaultdict(set)
        for id_, character in self.characters.items():
            for alias in (character.name, *character.aliases):
                found[fold(alias)].add(id_)
        return dict(found)

    def character_for(self, keys: frozenset[str]) -> str | None:
        """The id of the most mentioned character who goes by any of these terms."""
        return next((id_ for id_, own in self.terms.items() if not keys.isdisjoint(own)), None)


@dataclass(frozen=True, eq=False)
class Sentence:
    """Token numbers count from the sentence's start; character positions still count in the document."""

    book: Book
    first: int
    last: int
    own_events: slice  # of the book's
    own_references: slice

    @cached_property
    def tokens(self) -> Tokens:
        whole, cut = self.book.analysis.reading.tokens, slice(self.first, self.last)
        size = self.last - self.first
        return Tokens(
            strings=tuple(whole.strings[n] for n in whole.word[cut].tolist() + whole.lemma[cut].tolist()),
            word=np.arange(size),
            lemma=np.arange(size, 2 * size),
            head=whole.head[cut] - self.first,
            sentence_starts=np.zeros(1, np.int32),
            paragraph_starts=np.zeros(1, np.int32),
            **{name: getattr(whole, name)[cut] for name in _COLUMNS},
        )

    @cached_property
    def events(self) -> dict[int, Event]:
        """By predicate."""
        return {
            event.token - self.first: replace(
                event,
                token=event.token - self.first,
                arguments=tuple(
                    Argument(role, token - self.first, preposition)
                    for role, token, preposition in event.arguments
                    if self.first <= token < self.last
                ),
            )
            for event in self.book.analysis.events[self.own_events]
        }

    @cached_property
    def edges(self) -> dict[int, Relation]:
        """An edge for each predicate that makes any."""
        analysis, start, key = self.book.analysis, int(self.tokens.start[0]), attrgetter("start")
        edges = analysis.relations
        own = edges[bisect_left(edges, start, key=key) : bisect_right(edges, start, key=key)]
        return {analysis.events[edge.event].token - self.first: edge for edge in own}

    @cached_property
    def references(self) -> dict[int, Reference]:
        """By head word. The references' own numbers are left counting in the document."""
        found = self.book.analysis.cast.references[self.own_references]
        return {each.head_token - self.first: each for each in found if each.head_token < self.last}

    @cached_property
    def sure_references(self) -> dict[int, Reference]:
        """A guess may help to find a sentence, but only these are shown as fact."""
        return {token: each for token, each in self.references.items() if each.confidence >= SURE}

    @cached_property
    def mention_types(self) -> dict[int, str]:
        """For each word that heads a mention: PER, LOC and so on."""
        mentions = self.book.analysis.reading.mentions
        own = slice(*mentions.start_token.searchsorted(np.array([self.first, self.last], np.int32)))
        heads = (mentions.head_token[own] - self.first).tolist()
        return {head: MENTION_TYPES[code] for head, code in zip(heads, mentions.type[own])}

    @cached_property
    def terms(self) -> list[tuple[str, ...]]:
        return resolved_terms(self.tokens, list(self.references.values()), self.book.terms, self.first)

    @cached_property
    def sure_terms(self) -> list[tuple[str, ...]]:
        return resolved_terms(self.tokens, list(self.sure_references.values()), self.book.terms, self.first)

    @cached_property
    def quotes(self) -> Sequence[Quote]:
        quotes = self.book.analysis.cast.quotes
        start = bisect_right(quotes, self.first, key=attrgetter("end_token"))
        return quotes[start : bisect_left(quotes, self.last, key=attrgetter("start_token"))]

    def names(self, token: int) -> tuple[str, ...]:
        """The characters that a word surely refers to."""
        ids = self.sure_references[token].characters if token in self.sure_references else ()
        return tuple(self.book.characters[id_].name for id_ in ids)

    def speaker(self, token: int | None = None) -> str | None:
        """Who says a word, or the sentence's first quotation."""
        for quote in self.quotes:
            if quote.speaker and (token is None or quote.start_token <= self.first + token < quote.end_token):
                return self.book.characters[quote.speaker].name
        return None

    def text(self, start: int, end: int) -> str:
        """A run of words as the document has them, on one line."""
        return " ".join(self.book.analysis.document.text[slice(*self.tokens.span(start, end))].split())

    def resolved_text(self) -> str:
        """The sentence with a name for the first pronoun of each character, and its speaker's before it."""
        tokens, text = self.tokens, self.book.analysis.document.text
        names_at = {token: self.names(token) for token in sorted(self.sure_references)}
        named = {
            name
            for token, names in names_at.items()
            if self.references[token].form == "name"
            for name in names
        }
        pieces, done = [], int(tokens.start[0])
        for token, names in names_at.items():
            if self.references[token].form == "pronoun" and not named.issuperset(names):
                named.update(names)
                pieces += [
                    text[done : tokens.start[token]],
                    " and ".join(names),
                    "'s" * (tokens.tags[token] == "PRP$"),
                ]
                done = int(tokens.end[token])
        speaker = self.speaker()
        opening = f"{speaker}: " if speaker and speaker not in named else ""
        return "".join([opening, *pieces, text[done : tokens.end[-1]]])

    def graph(self) -> ConceptualGraph:
        names = character_names(replace(self.book.analysis.cast, references=list(self.references.values())))
        events = [replace(event, sentence=0) for event in self.events.values()]
        return next(
            conceptual_graphs(self.tokens, events, {t - self.first: name for t, name in names.items()})
        )

    def passage(self, probability: float | None = None) -> Passage:
        span = self.book.analysis.reading.tokens.span(self.first, self.last)
        return replace(
            passage_at(self.book.analysis.document, *span), speaker=self.speaker(), probability=probability
        )


def resolved_terms(
    tokens: Tokens, references: Sequence[Reference], names: dict[str, frozenset[str]], offset: int = 0
) -> list[tuple[str, ...]]:
    """Each token's terms. A reference has all the names of its character, and a name has no others."""
    terms = word_terms(tokens)
    for reference in references:
        if reference.form == "name" and len(reference.characters) == 1:
            for token in range(reference.head_token - offset, min(reference.end_token - offset, len(terms))):
                if tokens.pos[token] == "PROPN":
                    terms[token] = terms_in_name(terms[token], names[reference.characters[0]])
    for reference in references:
        terms[reference.head_token - offset] += tuple(
            sorted({n for id_ in reference.characters for n in names[id_]})
        )
    return terms


def passage_at(document: Document, start: int, end: int) -> Passage:
    number = chapter_at(document, start)
    title = document.chapters[number - 1].title if number else None
    return Passage(document.id, number, title, start, end, document.text[start:end])
