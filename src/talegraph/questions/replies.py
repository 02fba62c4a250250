"""The reply to a question. It turns into JSON by `dataclasses.asdict`."""

from dataclasses import dataclass

from talegraph.search.results import Cluster, FoundEvent, Passage


@dataclass(frozen=True, slots=True)
class LikelyClass:
    name: str
    probability: float


@dataclass(frozen=True, slots=True)
class Reply:
    question: str
    answer: str | None  # from the first passage; None when nothing supports one
    confidence: float | None  # from 0 to 1: how well the text backs the answer
    classes: tuple[LikelyClass, ...]
    passages: tuple[Passage, ...]
    events: tuple[FoundEvent, ...]
    clusters: tuple[Cluster, ...]  # what the likeliest classes share, when they are close
    reason: str | None  # why there is no answer
    warnings: tuple[str, ...] = ()  # models that had to be done without
