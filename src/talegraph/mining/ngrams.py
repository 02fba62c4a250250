"""Conceptual n-grams: subgraphs of three, four or five concepts (the paper's section 3.1).

The 3-gram is agent, predicate, patient: effect-include-problem. A 4-gram adds an attribute of either noun,
and a 5-gram one of each: health-effect-include-problem-hormonal.

The paper stops there (`strict`), which leaves most clauses and most questions without any n-gram. By
default any role can stand in the patient's place, a preposition in the predicate's, and a concept that the
sentence lacks is left blank: health-effect-on-human-(blank).
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product

from talegraph.mining.graphs.conceptual import Concept, ConceptualGraph

Ngram = tuple[str, ...]

SIZES = (3, 4, 5)
BLANK = ""

_ABSENT = -1
_MOST_FOR_A_PREDICATE = 64  # two long lists joined by one verb would give thousands


def conceptual_ngrams(graph: ConceptualGraph, n: int, *, strict: bool = False) -> list[Ngram]:
    """The distinct n-grams of a graph, in lower case. A negated predicate begins with "not"."""
    words = [_word(concept) for concept in graph.concepts]
    words.append(BLANK)  # what _ABSENT points at
    attributes: dict[int, list[str]] = defaultdict(list)
    for link in graph.links:
        if link.role == "attribute" and not graph.concepts[link.head].status:
            attributes[link.head].append(words[link.dependant])
    found: list[Ngram] = []
    for agent, middle, patient in _cores(graph, words, strict):
        core = (words[agent], middle, words[patient])
        grown = _with_attributes(core, attributes.get(agent, []), attributes.get(patient, []), n)
        found += islice(grown, _MOST_FOR_A_PREDICATE)
    return [ngram for ngram in dict.fromkeys(found) if not (strict and BLANK in ngram)]


def _cores(graph: ConceptualGraph, words: Sequence[str], strict: bool) -> Iterator[tuple[int, str, int]]:
    """The two ends and the middle word of each 3-gram. A described noun in no other gets one of its own."""
    agents: dict[int, list[int]] = defaultdict(list)
    others: dict[int, list[int]] = defaultdict(list)
    for link in graph.links:
        if not graph.concepts[link.head].status:
            if link.role != "attribute" and not strict:
                yield link.head, link.preposition, link.dependant
        elif link.role == "agent":
            agents[link.head].append(link.dependant)
        elif not strict or link.role in ("patient", "attribute"):
            others[link.head].append(link.dependant)
    in_a_core = {other for group in others.values() for other in group}
    in_a_core.update(
        end for link in graph.links if link.role != "attribute" for end in (link.head, link.dependant)
    )
    described = {link.head for link in graph.links} or {0}  # without links, the one concept stands alone
    for position, concept in enumerate(graph.concepts):
        if concept.status:
            pairs = product(agents.get(position, [_ABSENT]), others.get(position, [_ABSENT]))
            for agent, other in islice(pairs, _MOST_FOR_A_PREDICATE):
                yield agent, words[position], other
        elif position in described and position not in in_a_core:
            yield position, BLANK, _ABSENT


def _with_attributes(core: Ngram, before: list[str], after: list[str], n: int) -> Iterator[Ngram]:
    if n == 3:
        yield core
    elif n == 4:
        yield from ((attribute, *core) for attribute in before)
        yield from ((*core, attribute) for attribute in (after if before or after else [BLANK]))
    else:
        yield from ((left, *core, right) for left, right in product(before or [BLANK], after or [BLANK]))


def window_ngrams(words: Sequence[str], n: int) -> list[Ngram]:
    """The comparison: a sliding window. Fewer than n words are padded with blanks.

    >>> window_ngrams(["dioxins", "are", "highly", "toxic"], 3)
    [('dioxins', 'are', 'highly'), ('are', 'highly', 'toxic')]
    """
    padded = (*words, *[BLANK] * (n - len(words)))
    return [padded[start : start + n] for start in range(len(padded) - n + 1)] if words else []


def spell(ngram: Ngram) -> str:
    return "-".join(word for word in ngram if word != BLANK)


def role_pairs(graph: ConceptualGraph) -> list[Ngram]:
    """2-grams of a predicate and a noun, with the noun's place marked: ("pass _", "legislation").

    Whole 3-grams seldom recur, so these make the clusters that read best.
    """
    found: dict[Ngram, None] = {}
    for link in graph.links:
        head, noun = graph.concepts[link.head], graph.concepts[link.dependant]
        if head.status and not noun.status and link.role in ("agent", "patient"):
            found[f"_ {_word(head)}" if link.role == "agent" else f"{_word(head)} _", _word(noun)] = None
    return list(found)


def _word(concept: Concept) -> str:
    return (f"not {concept.word}" if concept.status == "negated" else concept.word).lower()
