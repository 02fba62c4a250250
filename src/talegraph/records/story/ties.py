"""What two characters are to each other, as it is stored with a document."""

from dataclasses import dataclass
from typing import NamedTuple


class Ground(NamedTuple):
    """A sentence that shows a tie."""

    chapter: int | None  # into the document's chapters
    start: int
    end: int
    word: str = ""  # the word in it that matters


@dataclass(frozen=True, slots=True)
class Bond:
    """`source` is `target`'s `role`. `network.Tie` is the same with its sentences quoted."""

    source: str
    target: str
    kind: str | None  # "parent"; None when only the tone or the category is known
    role: str  # "mother"; "" without a kind
    converse: str  # "daughter"
    category: str  # family, social or professional
    basis: str  # stated, address, reference, event, inferred, or as a correction's `reason`
    tone: str  # the pair's, as in `Relationship`
    confidence: float  # the chance that the kind is right or, without one, the tone
    evidence: tuple[Ground, ...]  # the clearest first; never empty
    since: Ground | None = None  # where it begins, if that is in this document
    until: Ground | None = None  # where it ends
    source_tone: str = "faint"  # of the source for the target, as in `Side`
    target_tone: str = "faint"
    source_warmth: float = 0.0
    target_warmth: float = 0.0

    @property
    def start(self) -> int:
        return self.evidence[0].start

    @property
    def end(self) -> int:
        return self.evidence[0].end
