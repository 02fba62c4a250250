"""What passes between the characters of one document, in records small enough to save and quick to load.

A chapter is an index into the document's chapters, or None. `start` and `end` bound a sentence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from talegraph.records.cast import Character
from talegraph.records.document import Document
from talegraph.records.events import Relation
from talegraph.records.story.network import Citation
from talegraph.records.story.ties import Bond, Ground

Pair = tuple[str, str]


class Presence(NamedTuple):
    character: str
    chapter: int | None
    mentions: int
    quotes: int
    words: int  # spoken


class Contact(NamedTuple):
    source: str
    target: str
    chapter: int | None
    times: int
    start: int  # of the first time in the chapter
    end: int


class Feeling(NamedTuple):
    """A word that shows what one character feels for another."""

    source: str
    target: str
    warmth: float  # below zero for hostility; nearer zero the less sure it is
    word: str
    chapter: int | None
    start: int
    end: int


class Trait(NamedTuple):
    """A word for what a character does, undergoes or is described as."""

    kind: str  # a field of `Profile`
    word: str
    asserted: bool
    chapter: int | None
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Interactions:
    document: Document
    relations: tuple[Relation, ...]
    ties: tuple[Bond, ...]
    characters: tuple[Character, ...]
    presence: tuple[Presence, ...]
    meetings: tuple[Contact, ...]  # paragraphs with both in the scene; the ids are in alphabetical order
    speeches: tuple[Contact, ...]  # quotations that the source addresses to the target
    feelings: tuple[Feeling, ...]


def cast_of(books: Sequence[Interactions]) -> dict[str, Character]:
    """Everyone by id, the most mentioned first."""
    characters = {character.id: character for book in books for character in book.characters}
    mentions = dict.fromkeys(characters, 0)
    for book in books:
        for presence in book.presence:
            mentions[presence.character] += presence.mentions
    return {id_: characters[id_] for id_ in sorted(characters, key=lambda id_: -mentions[id_])}


def cite(book: Interactions, note: Feeling | Ground | Contact | Trait | Relation, word: str = "") -> Citation:
    text = " ".join(book.document.text[note.start : note.end].split())
    return Citation(book.document.id, *chapter_heading(book, note.chapter), note.start, note.end, text, word)


def chapter_heading(book: Interactions, chapter: int | None) -> tuple[int | None, str]:
    """A chapter's number, from 1, and its title."""
    return (None, "") if chapter is None else (chapter + 1, book.document.chapters[chapter].title)


def pair_of(first: str, second: str) -> Pair:
    return (first, second) if first < second else (second, first)
