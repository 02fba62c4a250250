"""What the objects of a library share: multimodal clusters in words, with sentences, and Table 5."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice, product

import numpy as np

from talegraph.errors import UnknownNameError
from talegraph.mining.concepts import closed_sets
from talegraph.mining.context import Box, Context, members, volume
from talegraph.mining.hierarchy import parents
from talegraph.mining.ngrams import BLANK, Ngram
from talegraph.mining.pareto import pareto_front
from talegraph.questions.contexts import DIMENSIONS, Evidence, character_evidence, shared_evidence
from talegraph.questions.indexes import Indexes
from talegraph.questions.replies import Cluster, Clusters, Example, Pair
from talegraph.questions.sentences import passage_at
from talegraph.store.names import suggestions

STEP_LIMIT = 200_000

_EXAMPLES = 3
_TELLING = 3
_WORDS_IN_A_SUMMARY = 6
_FRONT_SHOWN = 12
_NGRAMS_OF_A_PAIR = 5
_CLUSTERS_IN_A_REPLY = 3
_MOST_OWNERS = 100  # an n-gram that more objects have tells no pair apart, and would be counted for every one


def find_clusters(
    indexes: Indexes, kind: str, n: int, holding: Sequence[str], document: str | None, limit: int, front: bool
) -> Clusters:
    kind, names, evidence = _evidence(indexes, kind, n, document)
    required = {_object_named(indexes, kind, names, name, document) for name in holding}
    if required:
        kept = {
            cell: row for cell, row in evidence.rows.items() if required.issubset(evidence.owners[cell[1:]])
        }
        evidence = Evidence(evidence.table, kept)
    if not evidence.rows:
        return Clusters(kind, DIMENSIONS[n], 0, (), (), (), (f"No two {kind} share a telling n-gram.",))
    boxes, complete = closed_sets(evidence.context, min_sizes=(2,), limit=STEP_LIMIT)
    best = sorted(boxes, key=lambda box: -_interest(evidence, box))[: limit or None]
    solutions = pareto_front(evidence.context, boxes, min_objects=2, min_density=0.5) if front else []
    spread = (
        sorted({round(at) for at in np.linspace(0, len(solutions) - 1, _FRONT_SHOWN)}) if solutions else []
    )
    stopped = f"The search stopped at its limit of {STEP_LIMIT:,} candidates, so some clusters are missing."
    return Clusters(
        kind,
        DIMENSIONS[n],
        len(boxes),
        _describe(indexes, evidence, best),
        _describe(indexes, evidence, [solutions[at].box for at in spread]),
        _pairs(evidence, required, limit),
        () if complete else (stopped,),
    )


def shared_by(indexes: Indexes, classes: Sequence[int], ngrams: Sequence[Ngram]) -> tuple[Cluster, ...]:
    """The clusters that join some close classes, those with the question's words first."""
    evidence = shared_evidence(indexes.table(2), indexes.objects("classes"), classes)
    asked = {concept for ngram in ngrams for concept in ngram}

    def relevance(box: Box) -> tuple[int, float]:
        words = {word.strip("_ ") for side in evidence.context.names(box)[1:] for word in side}
        return len(words & asked), _interest(evidence, box)

    boxes = closed_sets(evidence.context, min_sizes=(2,), limit=2000).boxes if evidence.rows else []
    return _describe(indexes, evidence, sorted(boxes, key=relevance, reverse=True)[:_CLUSTERS_IN_A_REPLY], 2)


def _evidence(indexes: Indexes, kind: str, n: int, document: str | None) -> tuple[str, list[str], Evidence]:
    table = indexes.table(n)
    rows = np.arange(len(table.document))
    if document is not None:
        rows = rows[table.document == table.documents.index(document)]
    if kind != "characters":
        objects = indexes.objects("chapters" if document and kind == "classes" else kind)
        among = np.unique(objects.of(table.document[rows], table.chapter[rows])).tolist()
        return objects.kind, [objects.names[each] for each in among], shared_evidence(table, objects, among)
    casts: dict[str, dict[str, str]] = {each: {} for each in table.documents}
    alone = document is not None or len(casts) == 1 or indexes.store.series
    for member in indexes.store.members([document] if document else None):
        for each in member.documents:
            casts[each][member.name.lower()] = member.name if alone else f"{each}: {member.name}"
    names = sorted({name for cast in casts.values() for name in cast.values()})
    return kind, names, character_evidence(table, list(casts.values()), rows)


def _object_named(indexes: Indexes, kind: str, names: Sequence[str], name: str, document: str | None) -> str:
    spellings = [name]
    if kind == "characters" and name not in names:
        member = indexes.store.find_members(name, [document] if document else None)[0]
        spellings = [member.name, f"{member.documents[0]}: {member.name}"]
    known = {each.casefold().replace("_", " "): each for each in names}
    for spelling in spellings:
        if found := known.get(spelling.casefold().replace("_", " ")):
            return found
    raise UnknownNameError(
        f"none of the {kind} is called {name!r}{suggestions(name, dict(zip(names, names)))}"
    )


def _cells(context: Context, box: Box) -> list[tuple[str, ...]]:
    cells = (context.cells[position] for position in reversed(members(context.cells_in(box))))
    return [tuple(names[element] for names, element in zip(context.elements, cell)) for cell in cells]


def _interest(evidence: Evidence, box: Box) -> float:
    """Rare words count for most, then the number of n-grams, then the number of objects."""
    objects, *words = evidence.context.names(box)
    # Only the rarest few count, or a heroine's thirty everyday verbs would come first.
    rarities = sorted(evidence.rarity((objects[0], *ngram)) for ngram in product(*words))[-_TELLING:]
    return sum(rarities) / math.sqrt(len(rarities)) * math.log2(1 + len(objects)) ** 0.5


def _describe(
    indexes: Indexes, evidence: Evidence, boxes: Sequence[Box], examples: int = _EXAMPLES
) -> tuple[Cluster, ...]:
    context, table, found = evidence.context, evidence.table, []
    for box, above in zip(boxes, parents(boxes)):
        objects, *words = context.names(box)
        rarest = {cell[0]: cell for cell in sorted(_cells(context, box), key=evidence.rarity)}
        shown = []
        for owner, cell in islice(sorted(rarest.items()), examples):
            row = evidence.rows[cell]
            document = indexes.document(table.documents[table.document[row]])
            passage = passage_at(document, int(table.start[row]), int(table.end[row]))
            shown.append(Example(owner, _in_words([(word,) for word in cell[1:]]), passage))
        left_out = sum(max(0, len(side) - _WORDS_IN_A_SUMMARY) for side in words)
        summary = _in_words([_rarest(evidence, side) for side in words]) + f" (+{left_out})" * (left_out > 0)
        found.append(
            Cluster(objects, tuple(words), summary, volume(box), context.density(box), above, tuple(shown))
        )
    return tuple(found)


def _rarest(evidence: Evidence, side: Sequence[str]) -> Sequence[str]:
    if len(side) <= _WORDS_IN_A_SUMMARY:
        return side
    return sorted(sorted(side, key=evidence.word_rarity.__getitem__)[-_WORDS_IN_A_SUMMARY:])


def _in_words(sides: Sequence[Sequence[str]]) -> str:
    """
    >>> _in_words([("_ agree", "adopt _", "pass _"), ("council",)])
    'council agree; adopt/pass council'
    """
    if len(sides) != 2:
        return " ".join(filter(None, ("/".join(word for word in side if word != BLANK) for side in sides)))
    nouns = "/".join(sides[1])
    doing = "/".join(verb[2:] for verb in sides[0] if verb.startswith("_ "))
    done = "/".join(verb[:-2] for verb in sides[0] if not verb.startswith("_ "))
    return "; ".join(filter(None, [doing and f"{nouns} {doing}", done and f"{done} {nouns}"]))


def _pairs(evidence: Evidence, required: set[str], limit: int) -> tuple[Pair, ...]:
    owners = {ngram: sorted(each) for ngram, each in evidence.owners.items() if len(each) <= _MOST_OWNERS}
    counts = Counter(pair for each in owners.values() for pair in combinations(each, 2))
    ranked = sorted(
        (pair for pair in counts if not required or required & set(pair)),
        key=lambda pair: (-counts[pair], pair),
    )
    own: dict[str, set[Ngram]] = {}
    for ngram, each in owners.items():
        for owner in each:
            own.setdefault(owner, set()).add(ngram)
    found = []
    for one, other in ranked[: limit or None]:
        shared = sorted(own[one] & own[other], key=lambda ngram: (-evidence.rarity((one, *ngram)), ngram))
        spelled = (_in_words([(word,) for word in ngram]) for ngram in shared[:_NGRAMS_OF_A_PAIR])
        found.append(Pair((one, other), len(shared), tuple(spelled)))
    return tuple(found)
