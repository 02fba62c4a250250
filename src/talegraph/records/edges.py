"""Relations gathered into weighted edges, under the filters that every listing and export shares."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import TypedDict

from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.records.events import Relation

# A filter keeps a relation by any of these, and the first names its edge.
FIELDS_OF_GRAIN = {"verb": ("phrase", "verb"), "label": ("label", "synset"), "supersense": ("supersense",)}
GRAINS = tuple(FIELDS_OF_GRAIN)
NETWORKS = ("contacts", "events", "speech", "scenes")
READABLE_LENGTH = 90  # characters: long enough to stand alone, short enough for one line


@dataclass(frozen=True, slots=True)
class EdgeFilter:
    """Which relations count, and how finely they are told apart. An empty list of names keeps all."""

    grain: str = "label"
    verbs: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    supersenses: tuple[str, ...] = ()
    chapters: tuple[int, int] | None = None  # the first and the last, counted from 1
    asserted_only: bool = True
    min_weight: int = 1
    network: str | None = None  # of NETWORKS; unless it is chosen, graphs have events and measures contacts

    def __post_init__(self) -> None:
        if self.grain not in GRAINS:
            raise UnknownNameError(f"no grain {self.grain!r}: choose one of {', '.join(GRAINS)}")
        if self.chapters is not None:
            object.__setattr__(self, "chapters", _first_and_last(self.chapters))
        for field in ("verbs", "labels", "supersenses"):
            given = getattr(self, field)
            names = [given] if isinstance(given, str) else given
            object.__setattr__(self, field, tuple(name.lower().removeprefix("verb.") for name in names))
        if self.network not in (None, *NETWORKS):
            raise UnknownNameError(f"no network {self.network!r}: choose one of {', '.join(NETWORKS)}")
        if self.network in ("speech", "scenes") and self.names_events:
            raise TalegraphError(
                f"the network of {self.network} has no verbs, labels or supersenses to choose"
            )

    @property
    def names_events(self) -> bool:
        return bool(self.verbs or self.labels or self.supersenses)

    def covers(self, chapter: int | None) -> bool:
        """Whether a chapter, given as an index into the document's chapters, is in range."""
        if self.chapters is None:
            return True
        return chapter is not None and self.chapters[0] <= chapter + 1 <= self.chapters[1]

    def keeps(self, relation: Relation) -> bool:
        return (
            (relation.asserted or not self.asserted_only)
            and self.covers(relation.chapter)
            and (not self.verbs or _is_among(relation, "verb", self.verbs))
            and (not self.labels or _is_among(relation, "label", self.labels))
            and (not self.supersenses or _is_among(relation, "supersense", self.supersenses))
        )

    def name(self, relation: Relation) -> str:
        """What a relation is called at this grain."""
        return getattr(relation, FIELDS_OF_GRAIN[self.grain][0])


def _is_among(relation: Relation, grain: str, names: tuple[str, ...]) -> bool:
    return any(getattr(relation, field) in names for field in FIELDS_OF_GRAIN[grain])


def _first_and_last(chapters: object) -> tuple[int, int]:
    """
    >>> _first_and_last(3), _first_and_last(range(1, 4)), _first_and_last([2, 5])
    ((3, 3), (1, 3), (2, 5))
    """
    match chapters:
        case Integral():
            return int(chapters), int(chapters)
        case range():
            if chapters and chapters.step == 1:
                return chapters[0], chapters[-1]
        case [Integral() as first, Integral() as last] if int(first) <= int(last):
            return int(first), int(last)
    raise TalegraphError(f"chapters={chapters!r}: give a number, a range, or the first and last, as (2, 5)")


class EdgeOptions(TypedDict, total=False):
    """The fields of an `EdgeFilter`, as keyword arguments."""

    grain: str
    verbs: tuple[str, ...]
    labels: tuple[str, ...]
    supersenses: tuple[str, ...]
    chapters: tuple[int, int] | None
    asserted_only: bool
    min_weight: int
    network: str | None


@dataclass(frozen=True, slots=True)
class Edge:
    """The relations from one character to another that share a name, in text order."""

    source: str
    target: str
    name: str
    relations: tuple[Relation, ...]

    @property
    def weight(self) -> int:
        return len(self.relations)

    @property
    def significance(self) -> float:
        """How many of its events a reader would be expected to retell."""
        return sum(relation.significance for relation in self.relations)

    @property
    def evidence(self) -> Relation:
        return min(self.relations, key=evidence_rank)


def evidence_rank(relation: Relation) -> tuple[bool, bool, int]:
    """Lowest for the best example: a fact, told by the narrator, in a sentence that is easy to read."""
    length = relation.end - relation.start
    return not relation.asserted, relation.speaker is not None, abs(length - READABLE_LENGTH)


def group_edges(relations: Iterable[Relation], edge_filter: EdgeFilter) -> list[Edge]:
    """The edges that pass a filter, the most significant first."""
    groups = defaultdict(list)
    for relation in relations:
        if edge_filter.keeps(relation):
            groups[relation.source, relation.target, edge_filter.name(relation)].append(relation)
    edges = [
        Edge(*key, tuple(group)) for key, group in groups.items() if len(group) >= edge_filter.min_weight
    ]
    return sorted(edges, key=lambda edge: -edge.significance)
