"""Table 2 of the edge-labelling paper: verbs by supersense, and each label with its verbs and triplets."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from talegraph.english.verbs import meanings, syntax
from talegraph.records.events import Relation

_WEAK_VERBS = syntax.LINKING_A_STATE | meanings.LIGHT


@dataclass(frozen=True, slots=True)
class SupersenseRow:
    supersense: str
    edges: int
    verbs: tuple[tuple[str, int], ...]  # with their counts, the commonest first


@dataclass(frozen=True, slots=True)
class LabelRow:
    label: str
    synset: str  # the commonest, when the word names several
    supersense: str
    edges: int
    verbs: tuple[tuple[str, int], ...]
    triplets: tuple[tuple[str, str, int], ...]  # the ids of a source and a target, and their count


def _grouped(relations: Iterable[Relation], field: str) -> list[tuple[str, list[Relation]]]:
    groups = defaultdict(list)
    for relation in relations:
        groups[getattr(relation, field)].append(relation)
    return sorted(groups.items(), key=lambda item: (-len(item[1]), item[0]))


def _verbs(relations: list[Relation]) -> tuple[tuple[str, int], ...]:
    """Verbs that mean little alone are shown as phrases: "be fond of", "pay a visit to"."""
    names = (each.phrase if each.verb in _WEAK_VERBS else each.verb for each in relations)
    return tuple(Counter(names).most_common())


def verbs_by_supersense(relations: Iterable[Relation]) -> list[SupersenseRow]:
    """The left half of the table, the largest supersense first."""
    groups = _grouped(relations, "supersense")
    return [SupersenseRow(supersense, len(group), _verbs(group)) for supersense, group in groups]


def verbs_by_label(relations: Iterable[Relation]) -> list[LabelRow]:
    """The right half of the table, the largest label first."""
    rows = []
    for label, group in _grouped(relations, "label"):
        synset, supersense = Counter((each.synset, each.supersense) for each in group).most_common(1)[0][0]
        pairs = Counter((each.source, each.target) for each in group)
        triplets = tuple((*pair, count) for pair, count in pairs.most_common())
        rows.append(LabelRow(label, synset, supersense, len(group), _verbs(group), triplets))
    return rows
