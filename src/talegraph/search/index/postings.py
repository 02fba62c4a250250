"""What the index holds for each sentence of a document: its terms, and a few counts.

Besides stems and names, the terms are `pair:` (neighbouring words), `root:` and `sense:` (relatives of a
word), `kind:` (of thing), `has:` (speech, a pronoun, a date ...), `person:` (named), `voice:` (speaking or
spoken to), and `verb:`, `label:` and `argument:` (a verb with an argument) for events.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, count, pairwise
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from talegraph.records.analysis import Analysis
from talegraph.records.document import chapter_at
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import MENTION_TYPES
from talegraph.search.index.kinds import PLACE_MENTIONS, is_date, kind_of_word
from talegraph.search.index.sentences import Book, resolved_terms
from talegraph.search.index.terms import sense_terms, word_terms

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

COLUMNS = ("paragraph", "chapter", "length", "start", "end", "people", "naming", "unasserted")

TokenTerms = list[tuple[str, ...]]
Postings = np.ndarray  # int64: a sentence in the upper half, and a term's key in the lower
Item = TypeVar("Item", bound=Hashable)


def key_of(term: str) -> int:
    return zlib.crc32(term.encode(errors="replace"))


def pair_terms(words: Iterable[str]) -> Iterator[str]:
    return (f"pair:{left} {right}" for left, right in pairwise(words))


def argument_term(verb: str, argument: str) -> str:
    return f"argument:{verb} {argument}"


def postings_of(analysis: Analysis) -> dict[str, np.ndarray]:
    """Each of `COLUMNS`, with a row a sentence; `key` and `sentence`, with a row a posting."""
    tokens, book = analysis.reading.tokens, Book(analysis)
    plain, resolved = word_terms(tokens), resolved_terms(tokens, analysis.cast.references, book.terms)
    sources = _of_words(tokens, plain, resolved), _of_people(book), _of_places(analysis)
    postings = np.sort(np.concatenate([*chain(*sources, _of_events(book, resolved))]))
    postings = postings[np.diff(postings, prepend=-1) > 0]
    columns = _positions(analysis, plain) | _people(analysis) | {"unasserted": _unasserted(analysis)}
    return {name: np.array(columns[name], np.int32) for name in COLUMNS} | {
        "key": postings.astype(np.uint32),
        "sentence": (postings >> 32).astype(np.int32),
    }


def _posted(
    sentences: "ArrayLike", items: Sequence[Item], terms: Callable[[Item], Iterable[str]]
) -> Postings:
    """Each item's terms in its sentence. Most items recur, and their terms are found once."""
    numbers = dict(zip(dict.fromkeys(items), count()))
    keys = [list(map(key_of, terms(item))) for item in numbers]
    which = np.fromiter(map(numbers.__getitem__, items), np.int64, len(items))
    sizes = np.fromiter(map(len, keys), np.int64, len(keys))
    shifts = np.repeat(sizes.cumsum()[which] - sizes[which].cumsum(), sizes[which])
    flat = np.fromiter(chain.from_iterable(keys), np.int64)
    return (
        np.repeat(np.asarray(sentences, np.int64), sizes[which]) << 32 | flat[shifts + np.arange(len(shifts))]
    )


def _of_words(tokens: Tokens, plain: TokenTerms, resolved: TokenTerms) -> Iterator[Postings]:
    sentence_of, sizes = np.array(tokens.sentence_of, np.int64), np.fromiter(map(len, plain), np.int64)
    yield _posted(sentence_of, resolved, iter)

    of_term, pairs = np.repeat(sentence_of, sizes), pair_terms(chain.from_iterable(plain))
    keys = np.fromiter(map(key_of, pairs), np.int64)
    yield (of_term[1:] << 32 | keys)[of_term[1:] == of_term[:-1]]

    def relatives(token: int) -> Iterator[str]:
        yield from sense_terms(tokens.lemmas[token], tokens.pos[token], broader=True)
        yield f"kind:{(kind := kind_of_word(tokens, token))}"
        if kind == "time" and is_date(tokens, token):
            yield "has:time-name"

    content = np.flatnonzero(sizes)
    columns = tokens.word, tokens.lemma, tokens.upos, tokens.supersense
    firsts: dict[tuple[int, ...], int] = {}
    first_alike = map(
        firsts.setdefault, zip(*(column[content].tolist() for column in columns)), content.tolist()
    )
    yield _posted(sentence_of[content], list(first_alike), relatives)
    asks = np.array([string == "?" for string in tokens.strings], bool)[tokens.word]
    yield sentence_of[asks] << 32 | key_of("has:question")


def _of_people(book: Book) -> Iterator[Postings]:
    cast, sentence_of = book.analysis.cast, book.analysis.reading.tokens.sentence_of

    def called(role: str, ids: Iterable[str | None]) -> list[str]:
        return [f"{role}:{name}" for id_ in ids if id_ for name in book.terms[id_]]

    spoken = [
        (sentence, (quote.speaker, *quote.addressees))
        for quote in cast.quotes
        for sentence in range(sentence_of[quote.start_token], sentence_of[quote.end_token - 1] + 1)
    ]
    yield _posted(
        [sentence for sentence, _ in spoken],
        [parties for _, parties in spoken],
        lambda parties: ["has:speech", *called("voice", parties)],
    )
    yield _posted(
        [sentence_of[reference.head_token] for reference in cast.references],
        [(each.form, each.characters if each.form == "name" else ()) for each in cast.references],
        lambda reference: [f"has:{reference[0]}", *called("person", reference[1])],
    )


def _of_places(analysis: Analysis) -> Iterator[Postings]:
    tokens, mentions = analysis.reading.tokens, analysis.reading.mentions
    heads = mentions.head_token[np.isin(MENTION_TYPES, PLACE_MENTIONS)[mentions.type]].tolist()
    yield _posted(
        [tokens.sentence_of[head] for head in heads],
        [tokens.pos[head] == "PROPN" for head in heads],
        lambda is_name: ["has:place", *["has:place-name"] * is_name],
    )


def _of_events(book: Book, resolved: TokenTerms) -> Iterator[Postings]:
    events, labels = book.analysis.events, {edge.event: edge.label for edge in book.analysis.relations}
    sentences = np.array([event.sentence for event in events], np.int64)
    yield _posted(sentences, [event.verb for event in events], lambda verb: [f"verb:{verb}"])
    yield _posted(sentences[list(labels)], list(labels.values()), lambda label: [f"label:{label}"])
    yield _posted(
        np.repeat(sentences, np.array([len(event.arguments) for event in events], np.int64)),
        [(event.verb, resolved[argument.token]) for event in events for argument in event.arguments],
        lambda pair: [argument_term(pair[0], term) for term in pair[1]],
    )


def _positions(analysis: Analysis, plain: TokenTerms) -> dict[str, list[int]]:
    tokens = analysis.reading.tokens
    spans = [tokens.span(*sentence) for sentence in tokens.sentences]
    return {
        "paragraph": [tokens.paragraph_of[first] for first, _ in tokens.sentences],
        "chapter": [chapter_at(analysis.document, start) or 0 for start, _ in spans],
        "length": [sum(map(len, plain[first:last])) for first, last in tokens.sentences],
        "start": [start for start, _ in spans],
        "end": [end for _, end in spans],
    }


def _people(analysis: Analysis) -> dict[str, list[int]]:
    """A character is explained where the name is new, so the first namings are worth finding."""
    tokens = analysis.reading.tokens
    people: list[set[str]] = [set() for _ in tokens.sentences]
    naming, times_named = [0] * len(people), Counter[str]()
    for reference in analysis.cast.references:
        sentence = tokens.sentence_of[reference.head_token]
        people[sentence].update(reference.characters)
        for id_ in reference.characters if reference.form == "name" else ():
            times_named[id_] += 1
            naming[sentence] = min(naming[sentence] or times_named[id_], times_named[id_])
    return {"people": [*map(len, people)], "naming": naming}


def _unasserted(analysis: Analysis) -> list[int]:
    events = Counter(event.sentence for event in analysis.events)
    unasserted = Counter(event.sentence for event in analysis.events if event.status != "asserted")
    sentences = range(len(analysis.reading.tokens.sentences))
    return [100 * unasserted[sentence] // max(events[sentence], 1) for sentence in sentences]
