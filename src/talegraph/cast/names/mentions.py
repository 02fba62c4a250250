"""Names, what they are made of, and their mentions."""

import re
from functools import lru_cache
from typing import NamedTuple

from talegraph.cast.prose import NARRATION, Prose
from talegraph.cast.quotations.tags import is_vocative
from talegraph.english.folding import fold
from talegraph.english.people.titles import (
    ARTICLES,
    CONNECTIVES,
    GENERATIONS,
    NARRATORS_OWN,
    PARTICLES,
    SUFFIXES,
    SURNAME_TITLES,
    TITLES,
)
from talegraph.records.reading import Tokens

_POSSESSIVE = re.compile(r"['’]s?$")
_AFFIXES = re.compile(rf"\b(?:{'|'.join(sorted(PARTICLES))})-(?=\w{{3}})|-(?:{'|'.join(sorted(SUFFIXES))})\b")


class Name(NamedTuple):
    """What the spellings of a name have in common: "Dr. van Meer" is the title "dr" and the part "meer"."""

    title: str
    parts: tuple[str, ...]
    book: int = 0  # counted from 1, where the books of a series each have their own bearer

    @property
    def words(self) -> tuple[str, ...]:
        """The parts without "Jr."."""
        return self.parts[:-1] if self.parts[1:] and self.parts[-1] in GENERATIONS else self.parts

    @property
    def is_narrators_kin(self) -> bool:
        return self.parts[:1] == (NARRATORS_OWN,)


NARRATOR = Name("", ("narrator",))
READER = Name("", ("you",))  # the hero of a story in the second person


class NameMention(NamedTuple):
    start: int
    end: int
    head: int
    name: Name
    spelling: str
    vocative: bool = False
    role: bool = False  # a common noun that stands in for a name: "the stranger"


@lru_cache(maxsize=1 << 14)
def parse_name(spelling: str) -> Name:
    """
    >>> parse_name("Capt. H. de Lorne")[:2]
    ('captain', ('h', 'lorne'))
    """
    first, *words = _AFFIXES.sub("", re.sub('[,"“”()]', " ", fold(spelling))).split() or [""]
    words = [first, *(GENERATIONS.get(word, word) for word in words if word not in SUFFIXES)]
    if not first or (len(words) > 2 and first == "m" and len(words[1]) == 1):  # an initial, not Monsieur
        return Name("", tuple(filter(None, words)))
    title = ""
    surname = words.pop() if len(words) == 2 and first in SURNAME_TITLES else ""  # "Miss King"
    while words and (words[0] in TITLES or (words[1:] and words[0] in ARTICLES)):
        word = words.pop(0)
        if word in TITLES and not (title and TITLES[title].gender and not TITLES[word].gender):
            title = TITLES[word].name
    words += [surname] * bool(surname)
    parts = [word for word in words[:-1] if word not in CONNECTIVES]
    return Name(title, (*parts, *words[-1:]))


def mention_at(prose: Prose, start: int, end: int) -> NameMention:
    """The tokens, taken as a name."""
    tokens = prose.tokens
    head, spelling = _head(tokens, start, end), _spelling(prose, start, end)
    vocative = prose.voice[head] != NARRATION and is_vocative(tokens, start, end, head)
    return NameMention(start, end, head, parse_name(spelling), spelling, vocative)


def _head(tokens: Tokens, start: int, end: int) -> int:
    """The word by which the name hangs in its sentence. If the parse has several, a title is not the one."""
    if end - start == 1:
        return start
    heads = tokens.heads
    outer = [t for t in range(start, end) if heads[t] == t or not start <= heads[t] < end]
    return min(
        outer, key=lambda t: (tokens.pos[t] == "PUNCT", tokens.lower[t].rstrip(".") in TITLES), default=start
    )


def _spelling(prose: Prose, start: int, end: int) -> str:
    tokens = prose.tokens
    spelling = tokens.words[start]
    for token in range(start + 1, end):
        gap = prose.document.text[tokens.end[token - 1] : tokens.start[token]]
        spelling += (gap if gap in ("", "_") else " ") + tokens.words[token]
    return _POSSESSIVE.sub("", spelling)
