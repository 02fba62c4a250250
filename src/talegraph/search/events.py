"""Search for events by the paper's template: who did what, to or with whom, where and when."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from talegraph.english.folding import fold
from talegraph.english.grammar import tags
from talegraph.english.grammar.function_words import ARTICLES, STOP_WORDS
from talegraph.english.wordnet.lemmas import lemmatise
from talegraph.records.events import Argument, Event
from talegraph.records.reading import Tokens
from talegraph.search.index.terms import WORD, is_title, name_term, stems
from talegraph.search.phrases import QUOTATION_MARKS, WHOLE_NOUN, extents, phrase_of, trimmed
from talegraph.search.results import Filler, FoundEvent

if TYPE_CHECKING:  # every build imports this module for its page
    from talegraph.search.index.catalogue import Catalogue
    from talegraph.search.index.sentences import Sentence

ROLES_OF_SLOT = {
    "who": ("agent",),
    "whom": ("patient", "recipient", "companion", "oblique"),
    "what": ("patient", "attribute", "content", "oblique"),
    "where": ("place",),
    "when": ("time",),
}
PERSONAL_SLOTS = ("who", "whom")  # in which a name means its bearer, and not whoever shares a word of it

_ROLE_ORDER = "agent patient recipient attribute content companion oblique manner place time"
ROLE_RANKS = {role: rank for rank, role in enumerate(_ROLE_ORDER.split())}


class _Wanted(NamedTuple):
    sentences: np.ndarray  # the only ones that can match
    test: Callable[[Sentence, Event], bool]


def search_events(
    catalogue: Catalogue,
    slots: Mapping[str, str],
    ids: Sequence[str] | None,
    chapters: tuple[int, int] | None,
    unasserted: bool,
) -> Iterator[FoundEvent]:
    """In the order of the text. `slots` has any of "did" and the keys of `ROLES_OF_SLOT`."""
    index = catalogue.index
    allowed = np.ones(len(index), bool)
    if ids is not None:
        allowed &= np.isin(index.documents, ids)[index.document]
    if chapters:
        allowed &= (index.chapter >= chapters[0]) & (index.chapter <= chapters[1])
    wanted = [
        _by_verb(catalogue, words) if slot == "did" else _by_filler(catalogue, slot, words)
        for slot, words in slots.items()
    ]
    for number in reduce(
        np.intersect1d, [each.sentences for each in wanted], np.flatnonzero(allowed)
    ).tolist():
        sentence = catalogue.sentence(number)
        for event in sentence.events.values():
            if (unasserted or event.status == "asserted") and all(
                each.test(sentence, event) for each in wanted
            ):
                yield describe_event(sentence, event)


def _by_verb(catalogue: Catalogue, words: str) -> _Wanted:
    """A verb in any form, with its particle or preposition if given, or an edge's label or supersense."""
    first, *rest = words.lower().split()
    verbs = bare_verbs(first)
    name = words.lower().strip().removeprefix("verb.")
    spellings = {name} | {" ".join([verb, *rest]) for verb in verbs}

    def is_meant(label: str, supersense: str) -> bool:
        return not spellings.isdisjoint(label_spellings(label)) or supersense == name

    def test(sentence: Sentence, event: Event) -> bool:
        if event.verb in verbs and ARTICLES.union(words_with_verb(sentence.tokens, event)) >= set(rest):
            return True
        edge = sentence.edges.get(event.token)
        return edge is not None and is_meant(edge.label, edge.supersense)

    labels = {label for _, label, kind, _ in catalogue.store.label_counts() if is_meant(label, kind)}
    keys = [*(f"verb:{verb}" for verb in verbs), *(f"label:{label}" for label in labels)]
    return _Wanted(catalogue.index.holding(keys), test)


def _by_filler(catalogue: Catalogue, slot: str, words: str) -> _Wanted:
    """A character by any alias, or else words that must all be in the role's phrase."""
    index, name, alias = catalogue.index, name_term(words), fold(words)
    choices = [{*stems(part), *singular_terms(part), name} for part in _telling(words)]
    if not choices or (is_titled(words) and len(index.holding([name]))):
        choices = [{name}]

    def fills(sentence: Sentence, argument: Argument) -> bool:
        if slot in PERSONAL_SLOTS:
            within = naming_tokens(sentence.tokens, argument.token)
            if meant := bearers_of(alias, sentence.book.bearers):
                sure = sentence.sure_references
                return any(not meant.isdisjoint(sure[token].characters) for token in within if token in sure)
        else:
            within = list(range(*_phrase(sentence, argument)))
        terms = {term for token in within for term in sentence.sure_terms[token]}
        return all(not terms.isdisjoint(choice) for choice in choices)

    def test(sentence: Sentence, event: Event) -> bool:
        return any(each.role in ROLES_OF_SLOT[slot] and fills(sentence, each) for each in event.arguments)

    return _Wanted(reduce(np.intersect1d, map(index.holding, choices)), test)


def bare_verbs(word: str, inflections: Sequence[str] = tags.INFLECTED) -> set[str]:
    return {word} | {lemmatise(word, tag) for tag in inflections}


def words_with_verb(tokens: Tokens, event: Event) -> list[str]:
    """Those that may follow its verb in a search."""
    words = event.particle.split()
    for each in event.arguments:
        words += [*each.preposition.split(), tokens.lemmas[each.token].lower()]
    return words


def label_spellings(label: str) -> tuple[str, str]:
    return label, label.partition(" ")[0]


def singular_terms(word: str) -> tuple[str, ...]:
    return stems(lemmatise(word.lower(), "NNS"))


def _telling(words: str) -> list[str]:
    parts = WORD.findall(words)
    return [part for part in parts if part.lower() not in STOP_WORDS] or parts


def is_titled(name: str) -> bool:
    """Such a name is sought whole, so that Mr. Reed is not Mrs. Reed."""
    parts = _telling(name)
    return len(parts) > 1 and is_title(parts[0])


def bearers_of(alias: str, bearers: Mapping[str, set[str]]) -> set[str] | None:
    """A bare surname is the man's."""
    return bearers.get(alias) or bearers.get(f"mr {alias}")


def naming_tokens(tokens: Tokens, head: int) -> list[int]:
    """Without an owner, since "Elizabeth's mother" is not Elizabeth."""
    return [head, *(child for child in tokens.children[head] if tokens.deprels[child] in tags.NAMING_DEPRELS)]


def in_order(event: Event) -> list[Argument]:
    return sorted(event.arguments, key=lambda each: ROLE_RANKS.get(each.role, len(ROLE_RANKS)))


def argument_phrase(
    tokens: Tokens, subtrees: list[list[int]], predicates: Container[int], argument: Argument, first: int = 0
) -> tuple[int, int]:
    """`first` is the first token of its sentence."""
    if argument.role == "content" or argument.token in predicates:
        start, end = trimmed(tokens, *_unbroken(tokens, argument.token, *subtrees[argument.token]))
        if tokens.lower[start] == argument.preposition and start < argument.token:  # "when" is an adverb
            return start + 1, end
        # "To row" reads better whole; any other opening word is the argument's preposition, or says nothing.
        return start - (tokens.tags[start - 1] == "TO" and start > first), end
    if not tokens.children[argument.token]:
        return argument.token, argument.token + 1
    return phrase_of(tokens, subtrees, argument.token, WHOLE_NOUN)[:2]


def _unbroken(tokens: Tokens, head: int, start: int, end: int) -> tuple[int, int]:
    """A clause can lie on both sides of its verb, as a quotation round "he said". One side is kept."""
    verb = tokens.heads[head]
    if verb == head or not start <= verb < end:
        return start, end
    marks = [
        start - 1,
        verb,
        end,
        *(each for each in range(start, end) if tokens.tags[each] in QUOTATION_MARKS),
    ]
    return max(each for each in marks if each < head) + 1, min(each for each in marks if each > head)


def _phrase(sentence: Sentence, argument: Argument) -> tuple[int, int]:
    return argument_phrase(sentence.tokens, extents(sentence.tokens), sentence.events, argument)


def describe_event(sentence: Sentence, event: Event) -> FoundEvent:
    roles = tuple(
        Filler(
            each.role, each.preposition, sentence.text(*_phrase(sentence, each)), sentence.names(each.token)
        )
        for each in in_order(event)
    )
    verb = f"{event.verb} {event.particle}".strip()
    shown = [f"{each.preposition} {' and '.join(each.characters) or each.text}".strip() for each in roles]
    agents = sum(each.role == "agent" for each in roles)
    actor = " and ".join(" and ".join(each.characters) or each.text for each in roles[:agents])
    summary = " | ".join(filter(None, [actor, verb, *shown[agents:]]))
    return FoundEvent(
        summary if event.status == "asserted" else f"({event.status}) {summary}",
        verb,
        sentence.edges[event.token].label if event.token in sentence.edges else None,
        event.status,
        sentence.speaker(event.token),
        roles,
        sentence.passage(),
    )
