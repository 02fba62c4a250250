"""What the index holds for each sentence of a document: its terms, and a few counts.

Besides stems and names, the terms are `pair:` (neighbouring words), `root:` and `sense:` (relatives of a
word), `kind:` (of thing), `has:` (speech, a pronoun, a date ...), `person:` (named), `voice:` (speaking or
spoken to), and `verb:`, `label:` and `argument:` (a verb with an argument) for events.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import numpy as np

from talegraph.records.analysis import Analysis
from talegraph.records.chapters import chapter_at
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import MENTION_TYPES
from talegraph.search.index.kinds import PLACE_MENTIONS, is_date, kind_of_word
from talegraph.search.index.sentences import Book, resolved_terms
from talegraph.search.index.terms import sense_terms, word_terms

COLUMNS = ("paragraph", "chapter", "length", "start", "end", "people", "naming", "unasserted")

TokenTerms = list[tuple[str, ...]]
Posting = tuple[int, str]  # a sentence and a term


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
    terms: list[set[str]] = [set() for _ in tokens.sentences]
    sources = _of_words(tokens, plain, resolved), _of_people(book), _of_places(analysis)
    for sentence, term in chain(*sources, _of_events(book, resolved)):
        terms[sentence].add(term)
    keys = [sorted(set(map(key_of, own))) for own in terms]
    columns = _positions(analysis, plain) | _people(analysis) | {"unasserted": _unasserted(analysis)}
    return {name: np.array(columns[name], np.int32) for name in COLUMNS} | {
        "key": np.fromiter(chain.from_iterable(keys), np.uint32),
        "sentence": np.repeat(np.arange(len(keys), dtype=np.int32), np.array([*map(len, keys)], int)),
    }


def _of_words(tokens: Tokens, plain: TokenTerms, resolved: TokenTerms) -> Iterator[Posting]:
    for sentence, (first, last) in enumerate(tokens.sentences):
        terms = set(pair_terms(chain.from_iterable(plain[first:last])))
        terms.update(*resolved[first:last])
        for token in range(first, last):
            if plain[token]:
                terms.update(sense_terms(tokens.lemmas[token], tokens.pos[token], broader=True))
                terms.add(f"kind:{(kind := kind_of_word(tokens, token))}")
                if kind == "time" and is_date(tokens, token):
                    terms.add("has:time-name")
        if "?" in tokens.words[first:last]:
            terms.add("has:question")
        yield from ((sentence, term) for term in terms)


def _of_people(book: Book) -> Iterator[Posting]:
    cast, sentence_of = book.analysis.cast, book.analysis.reading.tokens.sentence_of
    for quote in cast.quotes:
        voices = [name for id_ in (quote.speaker, *quote.addressees) if id_ for name in book.terms[id_]]
        for sentence in range(sentence_of[quote.start_token], sentence_of[quote.end_token - 1] + 1):
            yield sentence, "has:speech"
            yield from ((sentence, f"voice:{name}") for name in voices)
    for reference in cast.references:
        sentence = sentence_of[reference.head_token]
        yield sentence, f"has:{reference.form}"
        if reference.form == "name":
            for id_ in reference.characters:
                yield from ((sentence, f"person:{name}") for name in book.terms[id_])


def _of_places(analysis: Analysis) -> Iterator[Posting]:
    tokens, mentions = analysis.reading.tokens, analysis.reading.mentions
    for head, code in zip(mentions.head_token.tolist(), mentions.type.tolist()):
        if MENTION_TYPES[code] in PLACE_MENTIONS:
            yield tokens.sentence_of[head], "has:place"
            if tokens.pos[head] == "PROPN":
                yield tokens.sentence_of[head], "has:place-name"


def _of_events(book: Book, resolved: TokenTerms) -> Iterator[Posting]:
    labels = {edge.event: edge.label for edge in book.analysis.relations}
    for number, event in enumerate(book.analysis.events):
        yield event.sentence, f"verb:{event.verb}"
        if number in labels:
            yield event.sentence, f"label:{labels[number]}"
        for argument in event.arguments:
            yield from (
                (event.sentence, argument_term(event.verb, term)) for term in resolved[argument.token]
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
