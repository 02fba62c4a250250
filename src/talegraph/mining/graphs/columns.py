"""The conceptual graphs of many sentences at once, as columns, which are far quicker to make than records.

First come the *arcs* between tokens: from each predicate to its arguments, and from each noun to what
modifies it. The tokens that arcs touch are the concepts. They are then numbered within their sentences,
which turns the arcs into links.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from talegraph.english.grammar import conceptual
from talegraph.english.negation import NEVER
from talegraph.records.events import Event
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import DEPRELS, UPOS

# For each code of a token column, whether it is one of these.
_DESCRIBES = np.isin(DEPRELS, list(conceptual.DESCRIBING_DEPRELS))
_LINKS = np.isin(DEPRELS, list(conceptual.PREPOSITIONAL_DEPRELS))
_NAMES = np.isin(DEPRELS, list(conceptual.NAME_PART_DEPRELS))
_HAS_CONTENT = np.isin(UPOS, list(conceptual.CONTENT_POS))

_CASE, _CONJUNCT, _COPULA = map(DEPRELS.index, ("case", "conj", "cop"))
_PROPER_NOUN = UPOS.index("PROPN")


class GraphTable(NamedTuple):
    start: list[int]  # for each sentence: its characters, and its first concept and first link
    end: list[int]
    first_concept: list[int]
    first_link: list[int]
    word: list[str]  # for each concept
    status: list[str]
    head: list[int]  # for each link, counted within its sentence
    role: list[str]
    dependant: list[int]
    preposition: list[str]


class _Arcs(NamedTuple):
    head: np.ndarray
    role: np.ndarray
    dependant: np.ndarray
    preposition: np.ndarray


class _Parse:
    """The tokens of a run of sentences, and the parts that they play."""

    def __init__(self, tokens: Tokens, events: Sequence[Event], names: Mapping[int, str], run: range) -> None:
        self.tokens, self.names = tokens, names
        self.bounds = np.append(tokens.sentence_starts, [len(tokens)])[run.start : run.stop + 1]
        self.events = [event for event in events if event.sentence in run]
        self.predicates = np.array([event.token for event in self.events], int)
        self.is_predicate = np.zeros(len(tokens), bool)
        self.is_predicate[self.predicates] = True
        has_content = _HAS_CONTENT.take(tokens.upos)
        has_content[list(names)] = True
        self.content_words = self.where(has_content)
        is_proper = tokens.upos == _PROPER_NOUN
        is_root = tokens.head == np.arange(len(tokens))
        self.is_name_part = _NAMES.take(tokens.deprel) & is_proper & is_proper.take(tokens.head) & ~is_root

    def where(self, flags: np.ndarray) -> np.ndarray:
        """The tokens of these sentences that are flagged."""
        return self.bounds[0] + np.flatnonzero(flags[self.bounds[0] : self.bounds[-1]])

    def sentence_of(self, tokens: np.ndarray) -> np.ndarray:
        return self.bounds.searchsorted(tokens, "right") - 1


def graph_table(
    tokens: Tokens, events: Sequence[Event], names: Mapping[int, str], sentences: range | None = None
) -> GraphTable:
    """The graphs of all the sentences, or of those given. A token in `names` stands for that name."""
    parse = _Parse(
        tokens, events, names, range(len(tokens.sentence_starts)) if sentences is None else sentences
    )
    roles = _role_arcs(parse)
    arcs = _Arcs(*map(np.concatenate, zip(roles, _modifier_arcs(parse, roles.dependant))))
    order = parse.sentence_of(arcs.head).argsort(kind="stable")
    arcs = _Arcs(*(column[order] for column in arcs))
    sentence_of_arc = parse.sentence_of(arcs.head)

    is_concept = _concepts(parse, arcs)
    concepts, number = np.flatnonzero(is_concept), is_concept.cumsum() - 1
    first_concept = concepts.searchsorted(parse.bounds[:-1])
    statuses = _filled(len(concepts), "")
    statuses[number[parse.predicates]] = _objects([event.status for event in parse.events])
    return GraphTable(
        start=tokens.start[parse.bounds[:-1]].tolist(),
        end=tokens.end[parse.bounds[1:] - 1].tolist(),
        first_concept=first_concept.tolist(),
        first_link=sentence_of_arc.searchsorted(np.arange(len(first_concept))).tolist(),
        word=_words(parse, concepts),
        status=statuses.tolist(),
        head=(number[arcs.head] - first_concept[sentence_of_arc]).tolist(),
        role=arcs.role.tolist(),
        dependant=(number[arcs.dependant] - first_concept[sentence_of_arc]).tolist(),
        preposition=arcs.preposition.tolist(),
    )


def _objects(strings: Sequence[str]) -> np.ndarray:
    return np.fromiter(strings, object, len(strings))


def _filled(size: int, string: str) -> np.ndarray:
    return _objects([string]).repeat(size)  # np.full would make a new string for each place


def _role_arcs(parse: _Parse) -> _Arcs:
    tokens, each_event = parse.tokens, [event.arguments for event in parse.events]
    arguments = list(chain.from_iterable(each_event))
    heads = parse.predicates.repeat(np.fromiter(map(len, each_event), int))
    roles = np.fromiter(map(itemgetter(0), arguments), object)
    dependants = np.fromiter(map(itemgetter(1), arguments), int)
    prepositions = np.fromiter(map(itemgetter(2), arguments), object)
    nevers = [code for code, string in enumerate(tokens.strings) if string.lower() == NEVER]
    kept = ~np.isin(tokens.word[dependants], nevers)  # the predicate's status says it

    # In "said that he was kind", the content is the clause of "was", although "kind" heads it.
    copulas = parse.predicates[tokens.deprel[parse.predicates] == _COPULA]
    clause_of = np.arange(len(tokens))
    clause_of[tokens.head[copulas]] = copulas
    dependants = np.where(roles == "content", clause_of[dependants], dependants)
    return _Arcs(heads[kept], roles[kept], dependants[kept], prepositions[kept])


def _modifier_arcs(parse: _Parse, arguments: np.ndarray) -> _Arcs:
    """Each conjunct modifies what the first of them does."""
    tokens, words = parse.tokens, parse.content_words
    first = words.copy()
    while (is_later := (tokens.deprel[first] == _CONJUNCT) & (tokens.head[first] < first)).any():
        first[is_later] = tokens.head[first[is_later]]
    head, deprel = tokens.head[first], tokens.deprel[first]
    is_argument = np.zeros(len(tokens), bool)
    is_argument[arguments] = True
    is_linked = _LINKS[deprel] & ~is_argument[words]
    has_other_place = parse.is_predicate[head] | parse.is_predicate[words] | parse.is_name_part[words]
    kept = (_DESCRIBES[deprel] | is_linked) & (head != first) & ~has_other_place
    head = np.where(parse.is_name_part[head], tokens.head[head], head)

    roles, prepositions = _filled(len(words), "attribute"), _filled(len(words), "")
    roles[is_linked] = "oblique"
    prepositions[is_linked & kept] = _objects(_prepositions(parse, first[is_linked & kept]))
    return _Arcs(head[kept], roles[kept], words[kept], prepositions[kept])


def _prepositions(parse: _Parse, nouns: np.ndarray) -> list[str]:
    tokens = parse.tokens
    is_wanted = np.zeros(len(tokens), bool)
    is_wanted[nouns] = True
    cases = parse.where((tokens.deprel == _CASE) & is_wanted[tokens.head])
    found: dict[int, str] = {}
    for noun, word in zip(tokens.head[cases].tolist(), tokens.word[cases].tolist()):
        found[noun] = f"{found[noun]} {tokens.strings[word]}" if noun in found else tokens.strings[word]
    return [found.get(noun, "").lower() for noun in nouns.tolist()]


def _concepts(parse: _Parse, arcs: _Arcs) -> np.ndarray:
    """Whether each token is one. A sentence that would have none has its root."""
    is_concept = parse.is_predicate.copy()
    is_concept[arcs.head] = is_concept[arcs.dependant] = True
    roots = parse.content_words[parse.tokens.head[parse.content_words] == parse.content_words]
    is_bare = np.diff(np.flatnonzero(is_concept).searchsorted(parse.bounds)) == 0
    is_concept[roots[is_bare[parse.sentence_of(roots)]]] = True
    return is_concept


def _words(parse: _Parse, concepts: np.ndarray) -> list[str]:
    """A predicate's verb, or else a character's name, or else the whole of any other name, or the lemma."""
    tokens = parse.tokens
    parts = defaultdict(list)
    name_parts = parse.where(parse.is_name_part)
    for head, part in zip(tokens.head[name_parts].tolist(), name_parts.tolist()):
        parts[head].append(part)
    names = {head: _whole_name(tokens, head, parts) for head in parts.keys() - parse.names.keys()}
    verbs = [f"{event.verb} {event.particle}" if event.particle else event.verb for event in parse.events]
    vocabulary = _objects([*tokens.strings, *names.values(), *parse.names.values(), *verbs])
    codes, known = tokens.lemma.astype(int), len(tokens.strings)
    for named in (np.fromiter(names, int), np.fromiter(parse.names, int), parse.predicates):
        codes[named] = np.arange(known, known + len(named))
        known += len(named)
    return vocabulary[codes[concepts]].tolist()


def _whole_name(tokens: Tokens, head: int, parts: Mapping[int, list[int]]) -> str:
    name = [head]
    for token in name:
        name += parts.get(token, ())
    return " ".join(tokens.strings[tokens.lemma[token]] for token in sorted(name))
