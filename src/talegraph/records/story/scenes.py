"""The scenes of a story and its places, as they are stored with a document and as they are listed."""

from dataclasses import dataclass

from talegraph.records.document import Span


@dataclass(frozen=True, slots=True)
class Place:
    """A named place, or a setting that is only described ("the kitchen"). `id` is a slug of the name."""

    id: str
    name: str
    aliases: tuple[str, ...]  # the name among them
    named: bool
    mentions: tuple[Span, ...]  # in text order; without a name, only those in the scenes that are set there


@dataclass(frozen=True, slots=True)
class Scene:
    """Paragraphs with one time, place and company. Every paragraph of a document is in one scene."""

    chapter: int | None  # into the document's chapters
    start: int
    end: int
    characters: tuple[str, ...]  # who is present, the most mentioned first
    mentioned: tuple[str, ...]  # who is only spoken or thought of
    place: str | None  # a place's id; None when the text does not make it clear
    narrator: str | None  # the character who is "I" in its narration
    confidence: float = 1.0  # the chance that a scene starts here, give or take a paragraph
    reason: str = ""  # why one does: opening, chapter, break, time, place, company or narration


@dataclass(frozen=True, slots=True)
class ListedScene:
    """A scene, with names for ids."""

    document: str
    number: int  # within its document, from 0
    chapter: int | None  # counted from 1
    chapter_title: str
    start: int
    end: int
    words: int
    opening: str  # its first words
    characters: tuple[str, ...]
    mentioned: tuple[str, ...]
    place: str | None
    narrator: str | None
    character_ids: tuple[str, ...]
    mentioned_ids: tuple[str, ...]
    place_id: str | None
    narrator_id: str | None
    confidence: float
    reason: str


@dataclass(frozen=True, slots=True)
class ListedPlace:
    """A place of one document, with what happens there."""

    document: str
    id: str
    name: str
    aliases: tuple[str, ...]
    named: bool
    mentions: int
    mentioned_in: tuple[int, ...]  # chapters, counted from 1
    scenes: tuple[int, ...]  # the numbers of those that are set there
    chapters: tuple[int, ...]  # of those scenes
    characters: tuple[str, ...]  # who is in those scenes, the oftenest first
    character_ids: tuple[str, ...]
