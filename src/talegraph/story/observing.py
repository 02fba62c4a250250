"""One pass over an analysis, for all that relationships and measures are made from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np

from talegraph.records.analysis import Analysis
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import UPOS
from talegraph.story.interactions import Contact, Interactions, Presence
from talegraph.story.lookup import Lookup
from talegraph.story.tone.feelings import find_feelings

_SENTENCES_A_BLOCK = 12  # a longer paragraph counts as several
_CROWD = 12  # more people than this in a block are a list of names


def observe(analysis: Analysis, lookup: Lookup | None = None) -> Interactions:
    """A caller who has the analysis's lookup already saves making it again."""
    lookup = lookup or Lookup(analysis)
    return Interactions(
        document=analysis.document,
        relations=analysis.relations,
        ties=analysis.ties,
        characters=analysis.cast.characters,
        presence=_presence(lookup),
        meetings=find_meetings(lookup),
        speeches=find_speeches(lookup),
        feelings=tuple(find_feelings(lookup)),
    )


def find_meetings(lookup: Lookup) -> tuple[Contact, ...]:
    return _by_chapter(lookup, _meetings(lookup))


def find_speeches(lookup: Lookup) -> tuple[Contact, ...]:
    speeches = (
        (quote.speaker, addressee, quote.start_token)
        for quote in lookup.analysis.cast.quotes
        for addressee in quote.addressees
        if quote.speaker and quote.speaker != addressee
    )
    return _by_chapter(lookup, speeches)


def _presence(lookup: Lookup) -> tuple[Presence, ...]:
    cast = lookup.analysis.cast
    mentions = Counter(
        (character, lookup.chapter(reference.head_token))
        for reference in cast.references
        for character in reference.characters
    )
    words_before = count_words_before(lookup)
    quotes: Counter[tuple[str, int | None]] = Counter()
    words: Counter[tuple[str, int | None]] = Counter()
    for quote in cast.quotes:
        if quote.speaker:
            key = quote.speaker, lookup.chapter(quote.start_token)
            quotes[key] += 1
            words[key] += int(words_before[quote.end_token] - words_before[quote.start_token])
    return tuple(Presence(*key, mentions[key], quotes[key], words[key]) for key in mentions | quotes)


def count_words_before(lookup: Lookup) -> np.ndarray:
    """For each token, and for the end."""
    is_word = (lookup.tokens.upos != UPOS.index("PUNCT")) & _starts_word(lookup)
    return np.concatenate([[0], np.cumsum(is_word)])


def _starts_word(lookup: Lookup) -> np.ndarray:
    """False for the "n't" of "don't"."""
    tokens = lookup.tokens
    glued = (tokens.start[1:] == tokens.end[:-1]) & (tokens.upos[:-1] != UPOS.index("PUNCT"))
    return np.concatenate([[True], ~glued])[: len(tokens)]


def _meetings(lookup: Lookup) -> Iterator[tuple[str, str, int]]:
    """To be in a scene is to be in the narration, to speak or to be spoken to; not to be talked about."""
    tokens, cast = lookup.tokens, lookup.analysis.cast
    block_of, sentence_of = _block_of_each_sentence(tokens), tokens.sentence_of
    quoted = bytearray(len(tokens))
    present: dict[int, dict[str, int]] = defaultdict(dict)  # each with their first token

    for quote in cast.quotes:
        quoted[quote.start_token : quote.end_token] = b"\1" * (quote.end_token - quote.start_token)
        for person in filter(None, (quote.speaker, *quote.addressees)):
            present[block_of[sentence_of[quote.start_token]]].setdefault(person, quote.start_token)
    for reference in cast.references:
        if not quoted[token := reference.head_token]:
            for person in reference.characters:
                present[block_of[sentence_of[token]]].setdefault(person, token)
    for _, people in sorted(present.items()):
        if 1 < len(people) <= _CROWD:
            yield from ((a, b, max(people[a], people[b])) for a, b in combinations(sorted(people), 2))


def _block_of_each_sentence(tokens: Tokens) -> list[int]:
    """A block is a paragraph or a part of a long one, known by its first sentence."""
    sentences = np.arange(len(tokens.sentence_starts))
    paragraphs = tokens.paragraph_starts.searchsorted(tokens.sentence_starts, "right") - 1
    in_paragraph = sentences - paragraphs.searchsorted(paragraphs)
    return (sentences - in_paragraph % _SENTENCES_A_BLOCK).tolist()


def _by_chapter(lookup: Lookup, occasions: Iterable[tuple[str, str, int]]) -> tuple[Contact, ...]:
    found = defaultdict(list)
    for source, target, token in occasions:
        found[source, target, lookup.chapter(token)].append(token)
    return tuple(Contact(*key, len(tokens), *lookup.place(tokens[0])[1:]) for key, tokens in found.items())
