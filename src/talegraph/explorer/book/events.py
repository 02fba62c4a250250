"""Events with the phrases and terms by which `talegraph events` finds them, for a page that has no server."""

from collections.abc import Iterator
from itertools import filterfalse
from operator import itemgetter

from talegraph.english.folding import fold
from talegraph.english.grammar import tags
from talegraph.english.grammar.function_words import ARTICLES, STOP_WORDS
from talegraph.english.people.titles import TITLES
from talegraph.english.wordnet.lemmas import lemmatise
from talegraph.explorer.columns import Table, coded, numbers, plain_columns
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE
from talegraph.search.events import ROLES_OF_SLOT
from talegraph.search.index.sentences import resolved_terms
from talegraph.search.index.terms import WORD, character_terms, stems
from talegraph.search.phrases import WHOLE_NOUN, extents, phrase_of, trimmed

_SOUGHT_BY_HEAD = frozenset(ROLES_OF_SLOT["who"] + ROLES_OF_SLOT["whom"])
_SOUGHT_BY_PHRASE = frozenset(ROLES_OF_SLOT["where"] + ROLES_OF_SLOT["when"])
_UNSHOWN = frozenset({"manner", "content"})
_ENDINGS = {"ed": "VBD", "ing": "VBG", "s": "VBZ"}
_COLUMNS = ("role", "preposition", "lemma", "characters", "meant", "terms")


def event_data(analysis: Analysis) -> Table:
    events, names = analysis.events, character_terms(analysis.cast.characters)
    fillers = list(_fillers(analysis, names))
    described = plain_columns(events, "verb", "particle", "status")
    return {
        "predicates": {name: coded(column) for name, column in described.items()}
        | {
            "sentence": numbers(event.sentence for event in events),
            "fillers": numbers(len(event.arguments) for event in events),
        },
        "fillers": {name: coded(map(itemgetter(n), fillers)) for n, name in enumerate(_COLUMNS)}
        | {"offset": numbers(map(itemgetter(-2), fillers)), "length": numbers(map(itemgetter(-1), fillers))},
        "roles": ROLES_OF_SLOT,
        "names": {id_: sorted(terms) for id_, terms in names.items()},
        "stopWords": sorted(STOP_WORDS),
        "articles": sorted(ARTICLES),
        "titles": sorted(TITLES),
        **_vocabulary(analysis),
    }


def _fillers(analysis: Analysis, names: dict[str, frozenset[str]]) -> Iterator[tuple]:
    """`_COLUMNS`, and the phrase's place in its sentence. The terms leave out the names of those meant."""
    tokens = analysis.reading.tokens
    sure = {each.head_token: each for each in analysis.cast.references if each.confidence >= SURE}
    terms = resolved_terms(tokens, list(sure.values()), names)
    subtrees = extents.__wrapped__(tokens)  # a whole book's are too large for the cache
    predicates = {event.token for event in analysis.events}
    starts, ends, firsts = tokens.start.tolist(), tokens.end.tolist(), tokens.sentence_starts.tolist()
    for event in analysis.events:
        origin = starts[firsts[event.sentence]]
        for role, head, preposition in event.arguments:
            if role in _UNSHOWN:
                yield role, preposition, tokens.lemmas[head].lower(), (), (), "", 0, 0
                continue
            if head in predicates:
                start, end = trimmed(tokens, *subtrees[head])
                if tokens.lower[start] == preposition and start < head:
                    start += 1
                elif starts[start] > origin and tokens.tags[start - 1] == "TO":
                    start -= 1
            else:
                start, end, _ = phrase_of(tokens, subtrees, head, WHOLE_NOUN)
            within = list(range(start, end)) if role in _SOUGHT_BY_PHRASE else []
            if role in _SOUGHT_BY_HEAD:
                within = [
                    head,
                    *(n for n in tokens.children[head] if tokens.deprels[n] in tags.NAMING_DEPRELS),
                ]
            meant = tuple(id_ for token in within if token in sure for id_ in sure[token].characters)
            own = {term for token in within for term in terms[token]}
            own.difference_update(*(names[id_] for id_ in meant))
            yield (
                role,
                preposition,
                tokens.lemmas[head].lower(),
                sure[head].characters if head in sure else (),
                meant,
                " ".join(sorted(own)),
                max(0, starts[start] - origin),
                ends[end - 1] - starts[start],
            )


def _vocabulary(analysis: Analysis) -> Table:
    """What the command would make of each word of the book, since the page has no stemmer or WordNet."""
    tokens = analysis.reading.tokens
    aliases = (alias for each in analysis.cast.characters for alias in (each.name, *each.aliases))
    text = " ".join((*tokens.strings, *aliases)).lower()
    accented = " ".join(filterfalse(str.isascii, text.split()))
    words = sorted(set(WORD.findall(f"{text} {fold(accented)}")))
    verbs = {event.verb for event in analysis.events} | {edge.label.split()[0] for edge in analysis.relations}
    inflected = {
        tokens.strings[word].lower() for word in set(tokens.word[tokens.word != tokens.lemma].tolist())
    }
    bare, singulars = {}, {}
    for word in words:  # WordNet is slow, so it is asked only about what may be inflected
        tag = next((tag for ending, tag in _ENDINGS.items() if word.endswith(ending)), None)
        if tag or word in inflected:
            bare[word] = {lemmatise(word, each) for each in ([tag] if tag else tags.INFLECTED)} & verbs - {
                word
            }
            singulars[word] = stems(word if tag in ("VBD", "VBG") else lemmatise(word, "NNS"))
    return {
        "stems": {word: " ".join(stems(word)) for word in words},
        "singulars": {word: found for word, found in singulars.items() if found != stems(word)},
        "verbs": {word: sorted(found) for word, found in bare.items() if found},
    }
