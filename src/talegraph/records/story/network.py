"""Relationships, profiles and measures, as people and programs are given them. Chapters count from 1."""

from dataclasses import dataclass

from talegraph.records.listings import ListedEvent, ListedTie
from talegraph.records.story.scenes import ListedScene


@dataclass(frozen=True, slots=True)
class Citation:
    """A sentence of evidence."""

    document: str
    chapter: int | None
    chapter_title: str
    start: int
    end: int
    text: str
    word: str = ""  # the word in it that matters


@dataclass(frozen=True, slots=True)
class Tally:
    """A word with the sentences that give it, in text order."""

    word: str
    count: int
    evidence: tuple[Citation, ...]


@dataclass(frozen=True, slots=True)
class Tie:
    """`source` is `target`'s `role`, and `target` is `source`'s `converse`."""

    source: str
    target: str
    role: str  # "mother"
    converse: str  # "daughter"
    kind: str  # "parent"
    category: str  # family, social or professional
    basis: str  # stated, address, reference, event or inferred
    evidence: tuple[Citation, ...]  # the clearest first
    confidence: float = 1.0
    since: Citation | None = None  # where it begins, if that is within the story
    until: Citation | None = None  # where it ends


@dataclass(frozen=True, slots=True)
class Sign:
    """A word of warmth (above 0) or hostility (below)."""

    warmth: float
    evidence: Citation


@dataclass(frozen=True, slots=True)
class TurningPoint:
    before: float  # the warmth since the last turning point
    after: float  # and until the next
    evidence: Citation


@dataclass(frozen=True, slots=True)
class Side:
    """What `source` does to `target`, and feels for them."""

    source: str
    target: str
    events: int
    deeds: tuple[Tally, ...]  # the commonest first
    speeches: int
    warmth: float | None  # from -1 to 1; None when nothing shows it
    tone: str  # warm, neutral, mixed or hostile; faint when too little shows it
    signs: tuple[Sign, ...]
    turning_points: tuple[TurningPoint, ...]


@dataclass(frozen=True, slots=True)
class Episode:
    """A relationship in one chapter. Each pair of figures is in the order of the sides."""

    document: str
    chapter: int | None
    title: str
    together: int
    events: tuple[int, int]
    speeches: tuple[int, int]
    warmth: tuple[float | None, float | None]
    start: int  # a sentence with both
    end: int


@dataclass(frozen=True, slots=True)
class Relationship:
    ids: tuple[str, str]
    names: tuple[str, str]
    documents: tuple[str, ...]  # the one that has this cast, or the books of a series
    category: str  # family, social or professional
    ties: tuple[Tie, ...]  # the main one first
    together: int  # paragraphs with both in the scene
    weight: int  # those, their events and their speeches
    warmth: float | None  # of both sides
    tone: str
    sides: tuple[Side, Side]
    chapters: tuple[Episode, ...]  # those in which something passes between them


@dataclass(frozen=True, slots=True)
class Appearance:
    document: str
    chapter: int | None
    mentions: int
    quotes: int
    words: int


@dataclass(frozen=True, slots=True)
class Description:
    """A whole phrase that describes someone."""

    phrase: str
    kind: str  # role ("Ada's best friend"), looks ("green braids") or quality ("tall and thin")
    spoken: bool  # only characters say so, and not the narration
    speaker: str | None  # the first who does, if that is sure
    evidence: tuple[Citation, ...]  # the narration's first


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A character in the story bible."""

    descriptions: tuple[Description, ...] = ()  # the narration's first, and then the commonest
    ties: tuple[ListedTie, ...] = ()
    plot: tuple[ListedEvent, ...] = ()
    first_mention: Citation | None = None
    first_appearance: Citation | None = None  # in a scene in which they are present
    last_appearance: Citation | None = None
    scenes: tuple[ListedScene, ...] = ()  # those in which they are present


@dataclass(frozen=True, slots=True)
class Profile(Entry):
    id: str
    name: str
    aliases: tuple[str, ...]
    mentions: int
    quotes: int
    words: int  # spoken
    share_of_speech: float  # of all the words that characters speak
    does: tuple[Tally, ...]  # the commonest first
    undergoes: tuple[Tally, ...]
    described_as: tuple[Tally, ...]  # single words, for counting
    chapters: tuple[Appearance, ...]


@dataclass(frozen=True, slots=True)
class Centrality:
    """A character's place in the network."""

    id: str
    name: str
    degree: int  # how many others they have to do with
    strength: int  # their contacts, summed
    betweenness: float  # the share of shortest paths that pass through them; a link's length is 1 / weight
    eigenvector: float  # within the component that has the largest eigenvalue; 0 outside it
    community: int  # from 1


@dataclass(frozen=True, slots=True)
class Measures:
    documents: tuple[str, ...]
    links: int
    density: float
    components: int
    clustering: float  # the mean of the characters' unweighted coefficients
    modularity: float  # of the communities
    characters: tuple[Centrality, ...]  # the strongest first
