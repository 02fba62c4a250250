"""Events with the phrases and terms by which `talegraph events` finds them, for a page that has no server.

Most of the work rests on the reading alone. That part is kept in the library, so no correction repeats it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, filterfalse
from operator import itemgetter

import numpy as np

from talegraph.english.folding import fold
from talegraph.english.grammar import tags
from talegraph.english.grammar.function_words import ARTICLES, STOP_WORDS
from talegraph.explorer.book.fillers import naming_words, phrases
from talegraph.explorer.columns import Table, coded, looked_up, numbers, plain_columns
from talegraph.records.analysis import Analysis
from talegraph.records.arrays import numbered, runs
from talegraph.records.cast import SURE, Cast, Reference
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import UPOS
from talegraph.search import events as search
from talegraph.search.index.terms import WORD, character_terms, name_term, stems, terms_in_name, terms_of_word
from talegraph.store import Store, derived
from talegraph.store.packing import pack_arrays, unpack_arrays

_KEPT_AS = "page events 3"  # raised when the same reading would give other data
_SLOTS = ("who", "whom", "where", "when")
_SLOT_OF_ROLE = {role: slot for slot in _SLOTS for role in search.ROLES_OF_SLOT[slot]}
_UNSHOWN = frozenset({"manner", "content"})
_ENDINGS = {"ed": "VBD", "ing": "VBG", "s": "VBZ"}


def event_data(store: Store, analysis: Analysis) -> Table:
    cast, ids = analysis.cast, [analysis.document.id]
    [(_, kept)] = derived.for_documents(store, ids, _KEPT_AS, lambda _: analysis, _from_reading, False, None)
    arrays, data = unpack_arrays(kept)
    names, fillers = character_terms(cast.characters), data["fillers"]
    sure = [each for each in cast.references if each.confidence >= SURE]
    groups, codes = numbered([(), *(each.characters for each in sure)])
    meant = np.zeros(len(analysis.reading.tokens), np.int32)
    meant[[each.head_token for each in sure]] = codes[1:]
    fillers["characters"] = looked_up(meant[arrays["heads"]], groups)
    fillers["meant"] = fillers["terms"] | {"items": looked_up(meant[arrays["words"]], groups)}
    fillers["terms"]["items"] = _terms(arrays, data.pop("terms"), analysis.reading.tokens, sure, names)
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


def _terms(
    arrays: Mapping[str, np.ndarray],
    plain: Sequence[Sequence[str]],
    tokens: Tokens,
    references: Sequence[Reference],
    names: Mapping[str, frozenset[str]],
) -> Table:
    """Those of each word of the fillers. In a name, they depend on whose it is."""
    codes, is_proper = np.zeros(len(tokens), np.int32), tokens.with_pos("PROPN")
    codes[arrays["words"]] = arrays["terms"]
    bearers = {
        token: each.characters[0]
        for each in references
        if each.form == "name" and len(each.characters) == 1
        for token in range(each.head_token, each.end_token)
        if is_proper[token]
    }
    kinds, kind = numbered(zip(codes[list(bearers)].tolist(), bearers.values()))
    codes[list(bearers)] = len(plain) + kind
    own = [terms_in_name(tuple(plain[code]), names[bearer]) for code, bearer in kinds]
    return looked_up(codes[arrays["words"]], [*plain, *own])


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
    described = plain_columns(events, "verb", "particle", "status", "sentence", "token", "arguments")
    arguments, sizes = (
        list(chain.from_iterable(described["arguments"])),
        list(map(len, described["arguments"])),
    )
    roles, prepositions = (np.fromiter(map(itemgetter(n), arguments), object) for n in (0, 2))
    heads, owners = np.fromiter(map(itemgetter(1), arguments), np.int32), np.arange(len(events)).repeat(sizes)
    ranks = np.fromiter(map(search.ROLE_RANKS.__getitem__, roles), int)
    shown = np.lexsort((ranks, owners))
    shown = shown[~np.isin(ranks[shown], [search.ROLE_RANKS[role] for role in _UNSHOWN])]
    predicates = {name: coded(described[name]) for name in ("verb", "particle", "status")} | {
        "sentence": numbers(described["sentence"]),
        "fillers": numbers(np.bincount(owners[shown], minlength=len(events))),
        "prepositions": {"sizes": numbers(sizes), "items": coded(prepositions)},
        "heads": {"sizes": numbers(sizes), "items": looked_up(tokens.lemma[heads], tokens.lower_strings)},
    }

    heads, ranks, prepositions = heads[shown], ranks[shown], prepositions[shown]
    first, last = phrases(tokens, heads, np.isin(heads, described["token"]), prepositions)
    origins = tokens.sentence_starts[described["sentence"]][owners[shown]]
    slots = [_SLOT_OF_ROLE.get(role) for role in search.ROLE_RANKS]
    is_personal = np.array([slot in search.PERSONAL_SLOTS for slot in slots])[ranks]
    named, naming = naming_words(tokens, heads[is_personal])
    others, within = runs(first, np.where(is_personal, first, last + 1))
    filled = np.concatenate([np.flatnonzero(is_personal)[named], others])
    fillers = {
        "role": looked_up(ranks, list(search.ROLE_RANKS)),
        "slot": looked_up(ranks, slots),
        "preposition": coded(prepositions),
        "offset": numbers((tokens.start[first] - tokens.start[origins]).clip(0)),
        "length": numbers(tokens.end[last] - tokens.start[first]),
        "terms": {"sizes": numbers(np.bincount(filled, minlength=len(heads)))},
    }
    words = np.concatenate([naming, within])[filled.argsort(kind="stable")].astype(np.int32)
    kinds, kind = np.unique(tokens.lemma[words] * len(UPOS) + tokens.upos[words], return_inverse=True)
    lemmas, parts_of_speech = (each.tolist() for each in divmod(kinds, len(UPOS)))
    terms, codes = numbered(
        terms_of_word(tokens.strings[n], UPOS[pos]) for n, pos in zip(lemmas, parts_of_speech)
    )
    data = {"predicates": predicates, "fillers": fillers, "terms": terms or [()]} | _vocabulary(analysis)
    return pack_arrays({"heads": heads, "words": words, "terms": codes[kind]}, data, planes=True)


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
