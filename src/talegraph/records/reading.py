"""What the reader finds in a text, as NumPy columns. It is stored, so later stages can be rerun alone.

Rules that walk the parse use the cached lists (`words`, `deprels`, `children`, ...), which Python indexes
several times faster than arrays.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from talegraph.records.document import Span
from talegraph.records.tagsets import DEPRELS, PENN_TAGS, SUPERSENSES, UPOS


def _decode(codes: np.ndarray, names: Sequence[str]) -> list[str]:
    return np.array(names, dtype=object).take(codes).tolist()


@cache
def _table(tagset: tuple[str, ...], wanted: tuple[str, ...]) -> bytes:
    return bytes(name in wanted for name in tagset).ljust(256, b"\0")


def _marked(codes: np.ndarray, tagset: tuple[str, ...], wanted: tuple[str, ...]) -> np.ndarray:
    """Translating bytes takes a quarter of the time of indexing by them."""
    return np.frombuffer(bytearray(codes.astype(np.uint8)).translate(_table(tagset, wanted)), bool)


def _group_of_each(starts: np.ndarray, size: int) -> list[int]:
    numbers = np.arange(len(starts)).astype(object)  # so that a group's tokens share one Python integer
    return np.repeat(numbers, np.diff(starts, append=size)).tolist()


@dataclass(frozen=True, eq=False)
class Tokens:
    """One row a token. Words have straight quotation marks, `--` for a dash, and no italics marks."""

    strings: tuple[str, ...]
    start: np.ndarray  # int32, characters
    end: np.ndarray
    word: np.ndarray  # int32, into strings
    lemma: np.ndarray  # int32, into strings; lower case except for proper nouns
    upos: np.ndarray  # uint8, into UPOS
    tag: np.ndarray  # uint8, into PENN_TAGS
    head: np.ndarray  # int32, the head's token; a root points at itself
    deprel: np.ndarray  # uint8, into DEPRELS
    supersense: np.ndarray  # uint8, into SUPERSENSES
    verb_scores: np.ndarray  # uint8 (tokens, 15): a verb's probability for each of VERB_SUPERSENSES × 255
    realis: np.ndarray  # uint8: the probability that the token names an event that happens, times 255
    sentence_starts: np.ndarray  # int32, the first token of each sentence
    paragraph_starts: np.ndarray

    def __len__(self) -> int:
        return len(self.start)

    def span(self, start_token: int, end_token: int) -> Span:
        """The characters that a run of tokens covers."""
        return int(self.start[start_token]), int(self.end[end_token - 1])

    def with_pos(self, *names: str) -> np.ndarray:
        """Whether each token has one of these. So for the next five."""
        return _marked(self.upos, UPOS, names)

    def with_tag(self, *names: str) -> np.ndarray:
        return _marked(self.tag, PENN_TAGS, names)

    def with_deprel(self, *names: str) -> np.ndarray:
        return _marked(self.deprel, DEPRELS, names)

    def with_supersense(self, *names: str) -> np.ndarray:
        return _marked(self.supersense, SUPERSENSES, names)

    def among(self, words: Iterable[str]) -> np.ndarray:
        """By its word in lower case."""
        return self._strings_among(words).take(self.word)

    def lemmas_among(self, words: Iterable[str]) -> np.ndarray:
        """By its lemma in lower case."""
        return self._strings_among(words).take(self.lemma)

    def _strings_among(self, words: Iterable[str]) -> np.ndarray:
        wanted, spellings = np.zeros(len(self.strings), bool), self._spellings
        wanted[[number for word in spellings.keys() & words for number in spellings[word]]] = True
        return wanted

    @cached_property
    def _spellings(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, string in enumerate(self.lower_strings):
            found[string].append(number)
        return found

    def dependants(self, *deprels: str) -> np.ndarray:
        """For each token, its first dependant of these relations, or -1."""
        found, first = np.flatnonzero(self.with_deprel(*deprels))[::-1], np.full(len(self), -1)
        first[self.head[found]] = found
        return first

    @cached_property
    def capitalised(self) -> np.ndarray:
        return np.array([string[:1].isupper() for string in self.strings], bool)[self.word]

    @cached_property
    def words(self) -> list[str]:
        return _decode(self.word, self.strings)

    @cached_property
    def lower_strings(self) -> list[str]:
        return [string.lower() for string in self.strings]

    @cached_property
    def lower(self) -> list[str]:
        return _decode(self.word, self.lower_strings)

    @cached_property
    def lemmas(self) -> list[str]:
        return _decode(self.lemma, self.strings)

    @cached_property
    def pos(self) -> list[str]:
        return _decode(self.upos, UPOS)

    @cached_property
    def tags(self) -> list[str]:
        return _decode(self.tag, PENN_TAGS)

    @cached_property
    def deprels(self) -> list[str]:
        return _decode(self.deprel, DEPRELS)

    @cached_property
    def supersenses(self) -> list[str]:
        return _decode(self.supersense, SUPERSENSES)

    @cached_property
    def heads(self) -> list[int]:
        return self._numbers.take(self.head).tolist()

    @cached_property
    def _numbers(self) -> np.ndarray:
        """One Python integer for each token, which `heads` and `children` share."""
        return np.arange(len(self)).astype(object)

    @cached_property
    def children(self) -> list[tuple[int, ...]]:
        """Each token's dependants, left to right."""
        children: list[tuple[int, ...]] = [()] * len(self)
        for token, head in zip(self._numbers.tolist(), self.heads):
            if head != token:
                children[head] += (token,)
        return children

    @cached_property
    def sentences(self) -> list[tuple[int, int]]:
        """The first token of each sentence and the one after its last."""
        starts = self.sentence_starts.tolist()
        return list(zip(starts, [*starts[1:], len(self)]))

    @cached_property
    def sentence_spans(self) -> list[Span]:
        """In characters."""
        firsts = self.sentence_starts
        lasts = np.append(firsts[1:], [len(self)])[: len(firsts)] - 1
        return list(zip(self.start[firsts].tolist(), self.end[lasts].tolist()))

    @cached_property
    def sentence_of(self) -> list[int]:
        return _group_of_each(self.sentence_starts, len(self))

    @cached_property
    def paragraph_of(self) -> list[int]:
        return _group_of_each(self.paragraph_starts, len(self))


@dataclass(frozen=True, eq=False)
class Mentions:
    """Names, descriptions and pronouns of people and places. They nest, sorted by start and longer first."""

    start_token: np.ndarray  # int32
    end_token: np.ndarray
    head_token: np.ndarray
    type: np.ndarray  # uint8, into MENTION_TYPES
    form: np.ndarray  # uint8, into MENTION_FORMS
    antecedents: np.ndarray  # int32 (mentions, 8): the likeliest earlier mentions, best first; -1 pads
    antecedent_odds: np.ndarray  # float16 (mentions, 8): log odds of each against "a new entity"

    def __len__(self) -> int:
        return len(self.start_token)


@dataclass(frozen=True, eq=False)
class Quotations:
    """Outermost quotations, marks included, at most a paragraph each. A play's speeches are quotations.

    The speaker's probability is shared between mentions and earlier quotations by the same speaker.
    """

    start_token: np.ndarray  # int32
    end_token: np.ndarray
    continues: np.ndarray  # bool: the quotation before it was left open at the end of the last paragraph
    speaker_mentions: np.ndarray  # int32 (quotations, 8), best first; -1 pads
    mention_probabilities: np.ndarray  # float16 (quotations, 8)
    speaker_quotations: np.ndarray  # int32 (quotations, 4), best first; -1 pads
    quotation_probabilities: np.ndarray  # float16 (quotations, 4)

    def __len__(self) -> int:
        return len(self.start_token)


@dataclass(frozen=True, eq=False)
class Reading:
    tokens: Tokens
    mentions: Mentions
    quotations: Quotations
