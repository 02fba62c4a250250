"""What a library lists about its contents without loading a reading."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from talegraph.records.document import Span

if TYPE_CHECKING:
    from talegraph.records.corrections import Change, SavedCorrection
    from talegraph.records.story.network import Citation


@dataclass(frozen=True, slots=True)
class DocumentInfo:
    id: str
    title: str
    class_name: str
    words: int
    chapters: int
    characters: int
    relations: int


@dataclass(frozen=True, slots=True)
class Member:
    """A character with their counts. In a series these are summed over the books in `documents`."""

    id: str
    name: str
    aliases: tuple[str, ...]
    pronouns: str
    narrator: bool
    mentions: int
    quotes: int
    documents: tuple[str, ...]
    pronoun_confidence: float = 1.0  # the chance that `pronouns` is right
    pronoun_reason: str = ""


@dataclass(frozen=True, slots=True)
class Evidence:
    """One sentence in which an edge's event is told."""

    document: str
    chapter: int | None  # counted from 1
    chapter_title: str
    start: int
    end: int
    text: str
    verb: str
    status: str
    speaker: str | None  # the name of whoever says so, inside a quotation
    confidence: float = 1.0  # that the edge is true


@dataclass(frozen=True, slots=True)
class ListedEdge:
    """An edge as people read it: between names, with its sentences, the clearest first."""

    source: str
    target: str
    source_id: str
    target_id: str
    label: str  # at the grain that was asked for
    synset: str  # the label's, at the grain "label"
    supersense: str  # the commonest
    verbs: tuple[str, ...]  # the commonest first
    weight: int
    evidence: tuple[Evidence, ...]
    significance: float = 0.0  # how many of its events a reader would be expected to retell


@dataclass(frozen=True, slots=True)
class ListedEvent:
    """An event of the plot, between names."""

    kind: str
    source: str
    target: str | None  # None for "die"
    source_id: str
    target_id: str | None
    confidence: float  # that it really happens, between these two
    importance: float  # the chance that someone who retells the story would mention it
    evidence: Citation
    tellings: tuple[Span, ...]  # every sentence of that document that tells it
    reason: str = ""  # "a correction", or "a correction by MODEL", if one set it


@dataclass(frozen=True, slots=True)
class ListedTie:
    """`source` is `target`'s `role`, and `target` is `source`'s `converse`."""

    kind: str
    source: str
    target: str
    source_id: str
    target_id: str
    role: str
    converse: str
    category: str
    tone: str  # the pair's
    confidence: float
    evidence: Citation
    since: Citation | None  # where it begins, if that is within the story
    until: Citation | None  # where it ends
    basis: str = ""  # as in `Bond`


@dataclass(slots=True)
class BuildReport:
    """What one build did."""

    read: list[str] = field(default_factory=list)  # the ids of new and changed documents
    unchanged: int = 0
    revised: int = 0  # documents whose cast and labels were redone from the stored reading
    removed: list[str] = field(default_factory=list)  # what a file that was read again no longer gives
    renamed: dict[str, str] = field(default_factory=dict)  # numbered ids with their files, after a clash
    redone: list[str] = field(default_factory=list)  # unchanged, but made by another version or reader
    unmatched_rows: list[str] = field(default_factory=list)  # of the metadata, each with its line
    unmatched_documents: list[str] = field(default_factory=list)  # the ids that the metadata has no row for
    skipped: dict[str, int] = field(default_factory=dict)  # words that were not read, by what they were
    notes: list[str] = field(default_factory=list)  # what was assumed or is out of date, and what to do
    page: str | None = None  # the explorer's file
    failures: list[str] = field(default_factory=list)  # a line for each file that could not be used
    drafts: list[str] = field(default_factory=list)  # those of `read` that are new drafts of a document
    changes: list[Change] = field(default_factory=list)  # in characters, ties and plot, since the last draft
    lapsed: list[SavedCorrection] = field(default_factory=list)  # corrections that have stopped applying
    restored: list[SavedCorrection] = field(default_factory=list)  # those that apply again
