"""Events with the phrases and terms by which `talegraph events` finds them, for a page that has no server.

Most of the work rests on the reading alone. That part is kept in the library, so no correction repeats it.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, filterfalse

import numpy as np

from talegraph.english.folding import fold
from talegraph.english.grammar import tags
from talegraph.english.grammar.function_words import ARTICLES, STOP_WORDS
from talegraph.explorer.columns import Table, coded, numbers, plain_columns, ragged
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE, Cast
from talegraph.search import events as search
from talegraph.search.index.sentences import resolved_terms
from talegraph.search.index.terms import WORD, character_terms, name_term, stems
from talegraph.search.phrases import extents
from talegraph.store import Store, derived
from talegraph.store.packing import pack_arrays, unpack_arrays

_KEPT_AS = "page events 1"  # raised when the same reading would give other data
_SLOTS = ("who", "whom", "where", "when")
_SLOT_OF_ROLE = {role: slot for slot in _SLOTS for role in search.ROLES_OF_SLOT[slot]}
_UNSHOWN = frozenset({"manner", "content"})
_ENDINGS = {"ed": "VBD", "ing": "VBG", "s": "VBZ"}


def event_data(store: Store, analysis: Analysis) -> Table:
    cast, ids = analysis.cast, [analysis.document.id]
    [(_, kept)] = derived.for_documents(store, ids, _KEPT_AS, lambda _: analysis, _from_reading, False, None)
    tokens_of, data = unpack_arrays(kept)
    names = character_terms(cast.characters)
    sure = [each for each in cast.references if each.confidence >= SURE]
    meant = {each.head_token: each.characters for each in sure}
    terms = resolved_terms(analysis.reading.tokens, [each for each in sure if each.form == "name"], names)
    words = coded((terms[token], meant.get(token, ())) for token in tokens_of["words"].tolist())
    words["values"] = [
        {"terms": sorted(set(own).difference(*map(names.__getitem__, whom))), "meant": whom}
        for own, whom in words["values"]
    ]
    data["fillers"]["words"]["items"] = words
    data["fillers"]["characters"] = coded(meant.get(head, ()) for head in tokens_of["heads"].tolist())
    aliases = _words_in(alias for each in cast.characters for alias in (each.name, *each.aliases))
    data["stems"] |= {word: " ".join(stems(word)) for word in aliases}
    return (
        data
        | _of_the_names(cast, names)
        | {
            "labels": {edge.label: search.label_spellings(edge.label) for edge in analysis.relations},
            "personal": search.PERSONAL_SLOTS,
            "stopWords": sorted(STOP_WORDS),
            "articles": sorted(ARTICLES),
        }
    )


def _of_the_names(cast: Cast, terms: dict[str, frozenset[str]]) -> Table:
    """By alias and not by character, since a reader who hides spoilers knows only some of them."""
    owned = [(alias, terms[each.id]) for each in cast.characters for alias in (each.name, *each.aliases)]
    spelt = defaultdict(set)
    for alias, _ in owned:
        spelt[fold(alias)].add(alias)
    sought = sorted({*spelt, *(name.partition(" ")[2] for name in spelt)} - {""})
    return {
        "names": {alias: sorted(own & {name_term(alias), *stems(alias)}) for alias, own in owned},
        "bearers": {name: sorted(found) for name in sought if (found := search.bearers_of(name, spelt))},
        "titled": sorted({name_term(alias) for alias, _ in owned if search.is_titled(alias)}),
    }


def _from_reading(analysis: Analysis) -> bytes:
    """The tables, with the tokens at which the cast will fill in who is meant."""
    tokens, events = analysis.reading.tokens, analysis.events
    subtrees = extents.__wrapped__(tokens)  # a whole book's are too large for the cache
    predicates, firsts = {event.token for event in events}, tokens.sentence_starts.tolist()
    shown = [[each for each in search.in_order(event) if each.role not in _UNSHOWN] for event in events]
    fillers, sizes = list(chain.from_iterable(shown)), list(map(len, shown))
    origins = [firsts[event.sentence] for event, own in zip(events, shown) for _ in own]
    phrases = [search.argument_phrase(tokens, subtrees, predicates, *each) for each in zip(fillers, origins)]
    slots = [_SLOT_OF_ROLE.get(each.role) for each in fillers]
    words = [
        search.naming_tokens(tokens, each.token) if slot in search.PERSONAL_SLOTS else range(*phrase)
        for each, slot, phrase in zip(fillers, slots, phrases)
    ]
    first, after = np.fromiter(chain.from_iterable(phrases), int).reshape(-1, 2).T
    described = plain_columns(events, "verb", "particle", "status")
    data = {
        "predicates": {name: coded(column) for name, column in described.items()}
        | {
            "sentence": numbers(event.sentence for event in events),
            "fillers": numbers(sizes),
            "words": ragged([search.words_with_verb(tokens, event) for event in events]),
        },
        "fillers": {name: coded(each) for name, each in plain_columns(fillers, "role", "preposition").items()}
        | {
            "slot": coded(slots),
            "offset": numbers((tokens.start[first] - tokens.start[origins]).clip(0)),
            "length": numbers(tokens.end[after - 1] - tokens.start[first]),
            "words": {"sizes": numbers(map(len, words))},
        },
    }
    heads = np.fromiter((each.token for each in fillers), np.int32)
    arrays = {"heads": heads, "words": np.fromiter(chain.from_iterable(words), np.int32)}
    return pack_arrays(arrays, data | _vocabulary(analysis), planes=True)


def _vocabulary(analysis: Analysis) -> Table:
    """What the command would make of each word of the book, since the page has no stemmer or WordNet."""
    tokens = analysis.reading.tokens
    words = _words_in(tokens.strings)
    changed = {tokens.lower_strings[n] for n in set(tokens.word[tokens.word != tokens.lemma].tolist())}
    singulars, verbs = {}, {}
    for word in words:  # WordNet is slow, so it is asked only about what may be inflected
        likely = [tag for ending, tag in _ENDINGS.items() if word.endswith(ending)]
        inflections = likely or (tags.INFLECTED if word in changed else ())
        if inflections and (bare := search.bare_verbs(word, inflections) - {word}):
            verbs[word] = sorted(bare)
        if "VBZ" in inflections and (singular := search.singular_terms(word)) != stems(word):
            singulars[word] = singular
    return {"stems": {word: " ".join(stems(word)) for word in words}, "singulars": singulars, "verbs": verbs}


def _words_in(strings: Iterable[str]) -> list[str]:
    text = " ".join(strings).lower()
    accented = " ".join(filterfalse(str.isascii, text.split()))
    return sorted(set(WORD.findall(f"{text} {fold(accented)}")))
