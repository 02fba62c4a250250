"""What a search gives back. Every record turns into JSON by `dataclasses.asdict`."""

from dataclasses import dataclass

from talegraph.mining.graphs.conceptual import Concept, Link


@dataclass(frozen=True, slots=True)
class Passage:
    """One sentence. `start` and `end` count characters of the document's text."""

    document: str
    chapter: int | None  # from 1
    chapter_title: str | None
    start: int
    end: int
    text: str
    speaker: str | None = None  # a name, if the sentence has direct speech
    probability: float | None = None  # in a reply: that this is the sentence that answers


@dataclass(frozen=True, slots=True)
class Filler:
    """The words in one role of an event, and the names of the characters that they refer to."""

    role: str
    preposition: str
    text: str
    characters: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FoundEvent:
    summary: str  # "Tom | give | the key | to Anna", with the status first unless it is asserted
    verb: str
    label: str | None  # when the event is an edge between characters
    status: str
    speaker: str | None  # who says so, inside a quotation
    roles: tuple[Filler, ...]
    passage: Passage


@dataclass(frozen=True, slots=True)
class FoundEvents:
    events: tuple[FoundEvent, ...]
    more: bool  # whether the limit left some out


@dataclass(frozen=True, slots=True)
class Example:
    object: str
    ngram: str
    passage: Passage


@dataclass(frozen=True, slots=True)
class Cluster:
    """Objects, and a set of words for each place of the n-gram. At density 1 each has every combination."""

    objects: tuple[str, ...]
    words: tuple[tuple[str, ...], ...]
    summary: str  # "pass/adopt legislation"
    volume: int
    density: float
    parents: tuple[int, ...]  # into the same list: the nearest clusters with these objects and more
    examples: tuple[Example, ...]


@dataclass(frozen=True, slots=True)
class Pair:
    """A row of the paper's Table 5."""

    objects: tuple[str, str]
    shared: int
    ngrams: tuple[str, ...]  # the most telling few


@dataclass(frozen=True, slots=True)
class Clusters:
    objects: str  # classes, documents, chapters or characters
    dimensions: tuple[str, ...]  # what each place of `Cluster.words` holds
    found: int  # exact clusters, before the limit
    clusters: tuple[Cluster, ...]  # the most telling first
    front: tuple[Cluster, ...]  # the Pareto front, densest first
    pairs: tuple[Pair, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SentenceGraph:
    passage: Passage
    concepts: tuple[Concept, ...]
    links: tuple[Link, ...]
    ngrams: dict[int, tuple[str, ...]]  # for n = 3, 4 and 5
