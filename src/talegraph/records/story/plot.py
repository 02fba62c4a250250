"""The main events of a story."""

from dataclasses import dataclass

from talegraph.records.document import Span

PLOT_KINDS = tuple(
    """love propose refuse marry elope leave dismiss kill die attack capture threaten rob deceive rescue nurse
    adopt hire fund""".split()
)
MUTUAL_KINDS = frozenset({"marry", "elope"})  # source and target could change places
FATAL_KINDS = frozenset({"die", "kill"})


@dataclass(frozen=True, slots=True)
class PlotEvent:
    """Something that really happens in the story, however often the text tells it."""

    kind: str  # one of PLOT_KINDS
    source: str
    target: str | None  # None for "die"
    confidence: float  # the chance that it really happens, between these two
    importance: float  # the chance that someone who retells the story would mention it
    chapter: int | None  # into the document's chapters
    start: int  # the evidence: a sentence, from the scene where it happens if there is one
    end: int
    tellings: tuple[Span, ...] = ()  # the sentences that tell it, the evidence among them, in text order
    reason: str = ""  # "a correction", or "a correction by MODEL", if one set it
