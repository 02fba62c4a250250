"""What the objects of a library share: multimodal clusters in words, with sentences, and Table 5."""

import json
import math
from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import partial
from heapq import nlargest, nsmallest
from itertools import chain, combinations, islice, product
from typing import NamedTuple

import numpy as np

from talegraph.errors import UnknownNameError
from talegraph.mining.clusters.concepts import closed_sets
from talegraph.mining.clusters.context import Box, Context, members, volume
from talegraph.mining.clusters.hierarchy import parents
from talegraph.mining.clusters.pareto import pareto_front
from talegraph.mining.ngrams import BLANK, Ngram
from talegraph.search.contexts import DIMENSIONS, Incidence, character_incidence, shared_incidence
from talegraph.search.index.catalogue import Catalogue
from talegraph.search.index.ngram_tables import NgramTable
from talegraph.search.index.sentences import passage_at
from talegraph.search.results import Cluster, Clusters, Example, Pair
from talegraph.store.names import suggestions
from talegraph.store.parts import pack, unpack

STEP_LIMIT = 200_000

_SAVED_AS = "clusters/4"
_STEPS_FOR_A_REPLY = 2000
_LEAST_DENSITY = 0.5
_EXAMPLES = 3
_EXAMPLES_IN_A_REPLY = 2
_TELLING = 3
_WORDS_IN_A_SUMMARY = 6
_FRONT_SHOWN = 12
_NGRAMS_OF_A_PAIR = 5
_CLUSTERS_IN_A_REPLY = 3
_MOST_OWNERS = 100  # an n-gram that more objects have tells no pair apart, and would be counted for every one


class Sought(NamedTuple):
    kind: str  # of object
    n: int
    holding: Sequence[str]  # objects that every cluster must have
    limit: int
    front: bool


def find_clusters(catalogue: Catalogue, sought: Sought, ids: Sequence[str] | None) -> Clusters:
    """A report on all the objects is kept in the library, unless it is unlimited and so may be huge."""
    if sought.holding or not sought.limit:
        return _report(catalogue, sought, ids)
    name = f"{_SAVED_AS} {json.dumps([*sought, ids, STEP_LIMIT])}"
    return unpack(catalogue.store.derived(name, lambda: pack(_report(catalogue, sought, ids))), Clusters)


def _report(catalogue: Catalogue, sought: Sought, ids: Sequence[str] | None) -> Clusters:
    kind, n, holding, limit, front = sought
    kind, incidence = _incidence(catalogue, kind, n, ids)
    required = {_object_named(catalogue, kind, incidence.objects, name, ids) for name in holding}
    if required:
        kept = {
            cell: row for cell, row in incidence.rows.items() if required.issubset(incidence.owners[cell[1:]])
        }
        incidence = replace(incidence, rows=kept)
    if not incidence.rows:
        return Clusters(kind, DIMENSIONS[n], 0, (), (), (), (f"No two {kind} share a telling n-gram.",))
    boxes, complete = closed_sets(incidence.context, min_sizes=(2,), limit=STEP_LIMIT)
    best = nlargest(limit or len(boxes), boxes, key=partial(_interest, incidence))
    stopped = f"The search stopped at its limit of {STEP_LIMIT:,} candidates, so some clusters are missing."
    return Clusters(
        kind,
        DIMENSIONS[n],
        len(boxes),
        _describe(catalogue, incidence, best),
        _describe(catalogue, incidence, _along_the_front(incidence.context, boxes) if front else []),
        _pairs(incidence, required, limit),
        () if complete else (stopped,),
    )


def _along_the_front(context: Context, concepts: Sequence[Box]) -> list[Box]:
    """A few boxes of the Pareto front, evenly spaced."""
    front = pareto_front(context, concepts, min_objects=2, min_density=_LEAST_DENSITY)
    places = np.linspace(0, len(front) - 1, min(len(front), _FRONT_SHOWN))
    return [front[round(place)].box for place in places]


def shared_by(
    catalogue: Catalogue, table: NgramTable, classes: Sequence[int], asked: Set[str], *, only_asked: bool
) -> tuple[Cluster, ...]:
    """The clusters that join some close classes, first those that have any of the words in `asked`."""
    incidence = shared_incidence(table, catalogue.objects("classes"), classes)
    if not incidence.rows:
        return ()

    def words_asked(box: Box) -> int:
        return len({word.strip("_ ") for side in incidence.context.names(box)[1:] for word in side} & asked)

    boxes = closed_sets(incidence.context, min_sizes=(2,), limit=_STEPS_FOR_A_REPLY).boxes
    wanted = filter(words_asked, boxes) if only_asked else boxes
    best = nlargest(
        _CLUSTERS_IN_A_REPLY, wanted, key=lambda box: (words_asked(box), _interest(incidence, box))
    )
    return _describe(catalogue, incidence, best, _EXAMPLES_IN_A_REPLY)


def _incidence(catalogue: Catalogue, kind: str, n: int, ids: Sequence[str] | None) -> tuple[str, Incidence]:
    """With the kind of its objects, since the classes of one book are its chapters."""
    table = catalogue.table(n)
    rows = np.arange(len(table.document))
    is_one = ids is not None and len(ids) == 1
    if ids is not None:
        rows = rows[np.isin(table.documents, ids)[table.document]]
    if kind != "characters":
        objects = catalogue.objects("chapters" if is_one and kind == "classes" else kind)
        among = np.unique(objects.of(table.document[rows], table.chapter[rows])).tolist()
        return objects.kind, shared_incidence(table, objects, among)
    casts: dict[str, dict[str, str]] = {each: {} for each in table.documents}
    alone = is_one or len(casts) == 1 or catalogue.store.series
    for member in catalogue.store.members(ids):
        for each in member.documents:
            casts[each][member.name.lower()] = member.name if alone else f"{each}: {member.name}"
    return kind, character_incidence(table, list(casts.values()), rows)


def _object_named(
    catalogue: Catalogue, kind: str, names: Sequence[str], name: str, ids: Sequence[str] | None
) -> str:
    spellings = [name]
    if kind == "characters" and name not in names:
        member = catalogue.store.find_members(name, ids)[0]
        spellings = [member.name, f"{member.documents[0]}: {member.name}"]
    known = {each.casefold().replace("_", " "): each for each in names}
    for spelling in spellings:
        if found := known.get(spelling.casefold().replace("_", " ")):
            return found
    raise UnknownNameError(
        f"none of the {kind} is called {name!r}{suggestions(name, dict(zip(names, names)))}"
    )


def _cells(context: Context, box: Box) -> list[tuple[str, ...]]:
    cells = sorted(context.cells_in(box).T.tolist())
    return [tuple(names[element] for names, element in zip(context.elements, cell)) for cell in cells]


def _interest(incidence: Incidence, box: Box) -> float:
    """Rare words count for most, then the number of n-grams, then the number of objects."""
    objects = box[0]
    cells = product([(objects & -objects).bit_length() - 1], *map(members, box[1:]))  # of the first object
    # Only the rarest few count, or a heroine's thirty everyday verbs would come first.
    rarities = sorted(map(incidence.rarity_of_cell.__getitem__, cells))[-_TELLING:]
    return sum(rarities) / math.sqrt(len(rarities)) * math.log2(1 + objects.bit_count()) ** 0.5


def _describe(
    catalogue: Catalogue, incidence: Incidence, boxes: Sequence[Box], examples: int = _EXAMPLES
) -> tuple[Cluster, ...]:
    context, found = incidence.context, []
    spellings = ChainMap(catalogue.names, incidence.table.capitalised)
    for box, above in zip(boxes, parents(boxes)):
        objects, *words = context.names(box)
        left_out = sum(max(0, len(side) - _WORDS_IN_A_SUMMARY) for side in words)
        summary = _in_words(
            [[spellings.get(word, word) for word in _rarest(incidence, side)] for side in words]
        )
        cluster = Cluster(
            objects=incidence.in_order(objects),
            words=tuple(tuple(spellings.get(word, word) for word in side) for side in words),
            summary=f"{summary} (+{left_out})" if left_out else summary,
            volume=volume(box),
            density=context.density(box),
            parents=above,
            examples=tuple(islice(_examples(catalogue, incidence, box), examples)),
        )
        found.append(cluster)
    return tuple(found)


def _examples(catalogue: Catalogue, incidence: Incidence, box: Box) -> Iterator[Example]:
    """A sentence for the rarest n-gram of each object."""
    table = incidence.table
    rarest = {
        cell[0]: cell for cell in sorted(_cells(incidence.context, box), key=incidence.rarity.__getitem__)
    }
    for owner in incidence.in_order(rarest):
        row = incidence.rows[rarest[owner]]
        document = catalogue.document(table.documents[table.document[row]])
        passage = passage_at(document, int(table.start[row]), int(table.end[row]))
        yield Example(owner, _spelled(rarest[owner][1:]), passage)


def _spelled(ngram: Ngram) -> str:
    return _in_words([(word,) for word in ngram])


def _rarest(incidence: Incidence, side: Sequence[str]) -> Sequence[str]:
    if len(side) <= _WORDS_IN_A_SUMMARY:
        return side
    return sorted(sorted(side, key=incidence.word_rarity.__getitem__)[-_WORDS_IN_A_SUMMARY:])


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


def _pairs(incidence: Incidence, required: set[str], limit: int) -> tuple[Pair, ...]:
    owners = {
        ngram: incidence.in_order(each)
        for ngram, each in incidence.owners.items()
        if len(each) <= _MOST_OWNERS
    }
    counts = Counter(chain.from_iterable(combinations(each, 2) for each in owners.values()))
    wanted = [pair for pair in counts if not required or not required.isdisjoint(pair)]
    own = defaultdict(set)
    for ngram, each in owners.items():
        for owner in each:
            own[owner].add(ngram)
    found = []
    for one, other in nsmallest(limit or len(wanted), wanted, key=lambda pair: (-counts[pair], pair)):
        shared = sorted(own[one] & own[other], key=lambda ngram: (-incidence.rarity[one, *ngram], ngram))
        found.append(Pair((one, other), len(shared), tuple(map(_spelled, shared[:_NGRAMS_OF_A_PAIR]))))
    return tuple(found)
