"""Names: what they are made of, and where a text uses them.

The reader's mentions are only one witness. A name is a run of capitalised words, and a word that opens a
sentence counts when the rest of the book capitalises it too.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from talegraph.cast.prose import NARRATION, Prose
from talegraph.cast.quotations.tags import is_vocative
from talegraph.english.folding import fold
from talegraph.english.people.bystanders import CALENDAR, STAGE_WORDS
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.titles import EPITHETS, PARTICLES, SUFFIXES, TITLES
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import MENTION_FORMS, MENTION_TYPES

_OPEN_CLASSES = frozenset({"NOUN", "PROPN", "ADJ", "X"})
_CLOSED_CLASSES = frozenset({"PRON", "DET", "INTJ", "ADP", "CCONJ"})
_OPENERS = frozenset({'"', "'", "--", ":", "(", "[", "«", "!", "?", "."})
_ARTICLES = frozenset({"the", "a", "an"})
_SMALL_TITLES = frozenset({"lady", "lord", "aunt", "uncle"})  # titles even without a capital
_FIRST_OF_A_COUPLE = frozenset({"mr", "mrs", "dr", "lord", "captain"})
_SECOND_OF_A_COUPLE = frozenset({"mrs", "miss", "lady"})
_POSSESSIVE = re.compile(r"['’]s?$")


class Name(NamedTuple):
    """What the spellings of a name have in common: "Dr. van Meer" is the title "dr" and the part "meer"."""

    title: str
    parts: tuple[str, ...]


class NameMention(NamedTuple):
    """One use of a name."""

    start: int
    end: int
    head: int
    name: Name
    spelling: str
    article: bool = False  # "the Hatter"
    vocative: bool = False
    kind: str = ""  # the reader's mention type, if it saw a mention here


def by_token(namings: Iterable[NameMention]) -> dict[int, NameMention]:
    return {token: naming for naming in namings for token in range(naming.start, naming.end)}


def ends_phrase(tokens: Tokens, naming: NameMention) -> bool:
    """Whether no word follows the name. Plain punctuation sorts before every letter."""
    return tokens.words[naming.end : naming.end + 1] < ["A"]


@lru_cache(maxsize=4096)
def parse_name(spelling: str) -> Name:
    """
    >>> parse_name("Capt. H. de Lorne")
    Name(title='captain', parts=('h', 'lorne'))
    """
    words = [word for word in fold(spelling).replace(",", " ").split() if word not in SUFFIXES]
    if len(words) > 2 and words[0] == "m" and len(words[1]) == 1:  # an initial, and not Monsieur
        return Name("", tuple(words))
    title = ""
    surname = words.pop() if len(words) == 2 and words[0] in ("mr", "mrs", "miss") else ""  # "Miss King"
    while words and (words[0] in TITLES or (words[1:] and words[0] in ("the", "le", "la"))):
        word = words.pop(0)
        if word in TITLES and not (title and TITLES[title].gender and not TITLES[word].gender):
            title = TITLES[word].name
    words += [surname] * bool(surname)
    parts = [word for word in words[:-1] if word not in PARTICLES and word not in ("of", "the")]
    return Name(title, (*parts, *words[-1:]))


def find_namings(prose: Prose) -> list[NameMention]:
    """Every capitalised name in the text, whether of a person or not."""
    tokens, mentions = prose.tokens, prose.reading.mentions
    kinds = {head: MENTION_TYPES[t] for head, t in zip(mentions.head_token.tolist(), mentions.type.tolist())}
    proper = mentions.form == MENTION_FORMS.index("PROP")
    spans = list(zip(mentions.start_token[proper].tolist(), mentions.end_token[proper].tolist()))
    borders = {start for start, _ in spans} & {end for _, end in spans}
    borders -= {token for start, end in spans for token in range(start + 1, end)}
    line_starts = _verse_lines(prose)
    words = _name_words(tokens, set(mentions.head_token[proper].tolist()), line_starts)
    borders |= line_starts
    namings: list[NameMention] = []
    for start, end in _trimmed(tokens, list(_runs(tokens, words, borders))):
        head = _head(tokens, start, end)
        kind = kinds.get(head) or next((kinds[t] for t in range(start, end) if t in kinds), "")
        naming = name_at(prose, start, end, kind)
        if namings and _shares_surname(tokens, namings[-1], naming):
            first = namings.pop()
            spelling = f"{first.spelling} {naming.spelling.split(' ', 1)[-1]}"
            namings.append(first._replace(name=parse_name(spelling), spelling=spelling))
        if naming.name.title or naming.name.parts:
            namings.append(naming)
    return namings


def _trimmed(tokens: Tokens, runs: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Runs without a first word that only describes a well-known name: "Poor Jane", "Yorkshire Martha"."""
    lower = tokens.lower
    counts = Counter(tuple(lower[start:end]) for start, end in runs)
    for start, end in runs:
        junior = lower[start] == "young" and counts[tuple(lower[start:end])] > 7  # "Young Jerry" has a father
        while start < end - 1 and lower[start] in EPITHETS and not junior:
            start += 1
        once = end - start == 2 and counts[lower[start], lower[end - 1]] == 1 and counts[lower[end - 1],] > 10
        if once and not _is_title(tokens, start) and lower[start] not in GIVEN_NAME_GENDERS:
            start += lower[end - 1] in GIVEN_NAME_GENDERS or tokens.pos[start] != "PROPN"
        yield start, end


def _shares_surname(tokens: Tokens, first: NameMention, second: NameMention) -> bool:
    """The first of "Mr. and Mrs. Tovey"."""
    couple = first.name.title in _FIRST_OF_A_COUPLE and second.name.title in _SECOND_OF_A_COUPLE
    return couple and not first.name.parts and tokens.words[first.end : second.start] == ["and"]


def _verse_lines(prose: Prose) -> set[int]:
    """The first token of each line of a play, which has a capital whatever it is."""
    if not prose.document.speeches:
        return set()
    breaks = [match.start() for match in re.finditer("\n", prose.document.text)]
    return set(np.searchsorted(prose.tokens.start, breaks).tolist())


def name_at(prose: Prose, start: int, end: int, kind: str) -> NameMention:
    """The tokens, taken as a name."""
    tokens = prose.tokens
    head, spelling = _head(tokens, start, end), _spelling(tokens, start, end)
    personal = tokens.lower[start] in GIVEN_NAME_GENDERS  # "the charming Ada Vane" is no role
    article = tokens.lower[start - 1] in _ARTICLES or (
        not personal and any(tokens.lower[child] == "the" for child in tokens.children[head] if child < start)
    )
    vocative = prose.voice[head] != NARRATION and not article and is_vocative(tokens, start, end, head)
    return NameMention(start, end, head, parse_name(spelling), spelling, article, vocative, kind)


def _name_words(tokens: Tokens, proper_heads: set[int], line_starts: set[int]) -> list[int]:
    """The capitalised tokens that owe their capital to being part of a name."""
    words, lower, pos, sentence_of = tokens.words, tokens.lower, tokens.pos, tokens.sentence_of
    capital = np.array([s[:1].isupper() and s != "I" and not s[-1].isdigit() for s in tokens.strings], bool)
    counts = np.bincount(tokens.word, minlength=len(tokens.strings)).tolist()
    common = {string: count for string, count in zip(tokens.strings, counts) if count and string.islower()}
    sure, unsure = [], []  # the second are in places where any word would have a capital
    for token in np.flatnonzero(capital[tokens.word]).tolist():
        opens = token == 0 or sentence_of[token] != sentence_of[token - 1] or words[token - 1] in _OPENERS
        shouted = len(words[token]) > 2 and words[token].isupper()
        if lower[token] in STAGE_WORDS:
            continue
        if opens or shouted or token in line_starts:
            unsure.append(token)
        elif pos[token] not in _CLOSED_CLASSES and (
            pos[token] in _OPEN_CLASSES or token in proper_heads or lower[token] not in common
        ):
            sure.append(token)
    known = Counter(lower[token] for token in sure)
    known.update(lower[t] for t in unsure if pos[t] == "PROPN" and t in proper_heads)
    return sorted(sure + [t for t in unsure if _is_name(tokens, t, known, common, t in proper_heads)])


def _is_name(tokens: Tokens, token: int, known: Counter[str], common: dict[str, int], proper: bool) -> bool:
    """Judge a capital by how often the word is `known` as a name elsewhere, and how often it is `common`."""
    word, pos = tokens.lower[token], tokens.pos[token]
    following = tokens.words[token + 1] if token + 1 < len(tokens) else ""
    if _is_title(tokens, token) and (following[:1].isupper() or following in PARTICLES):
        return following != "I"
    if word in ("mr.", "mrs.", "dr."):
        return True
    if pos == "PROPN":
        return word in known or word not in common
    if word not in known:
        return proper and word not in common
    if known[word] > 4 * common.get(word, 0) and pos not in ("AUX", "PRON", "DET", "ADP"):
        return True
    acts = bool(following) and tokens.tags[token + 1] in ("VBD", "POS")
    return acts and pos in ("AUX", "NOUN", "VERB", "ADJ") and known[word] >= common.get(word, 0)


def _runs(tokens: Tokens, name_words: Sequence[int], borders: set[int]) -> Iterator[tuple[int, int]]:
    start = end = -1
    for token in name_words:
        if start >= 0 and _joins(tokens, start, end, token, borders):
            end = token + 1
            continue
        if start >= 0:
            yield start, end
        start, end = token, token + 1
        while start and tokens.words[start - 1] in PARTICLES:
            start -= 1
        if start and tokens.words[start - 1] in _SMALL_TITLES and not _is_title(tokens, start):
            start -= 1
    if start >= 0:
        yield start, end


def _is_title(tokens: Tokens, token: int) -> bool:
    return tokens.lower[token].rstrip(".") in TITLES


def _joins(tokens: Tokens, start: int, end: int, token: int, borders: set[int]) -> bool:
    """Whether the token goes on with the name that runs from `start` to `end`."""
    if token - end > 2 or tokens.paragraph_of[token] != tokens.paragraph_of[start]:
        return False
    last, between = tokens.lower[end - 1].rstrip("."), tokens.words[end:token]
    titled = last in TITLES and (end - start == 1 or _is_title(tokens, end - 2))
    if between == ["."]:
        return len(last) == 1 or last in ("mr", "mrs", "dr", "st", "mlle", "mme", "capt", "col", "rev")
    if between == ["-"]:
        return tokens.end[end - 1] + 1 == tokens.start[token]
    if between[:1] == ["of"]:
        return titled and TITLES[last].kind == "noble" and between[1:] in ([], ["the"])
    if between:
        return all(word in PARTICLES for word in between)
    if titled:
        return True
    following = "".join(tokens.words[token + 1 : token + 2])
    titles_next = following[:1].isupper() and following != "I" and len(last) > 1
    if titles_next and _is_title(tokens, token):
        return False
    if len(last) == 1 or last in PARTICLES:
        return True
    apart = not any(start <= tokens.heads[t] <= token + 2 for t in (end - 1, token) if tokens.heads[t] != t)
    if apart or token in borders or (last in CALENDAR and tokens.lower[start - 1] != "the"):
        return False
    return tokens.sentence_of[token] == tokens.sentence_of[start]


def _head(tokens: Tokens, start: int, end: int) -> int:
    """The word by which the name hangs in its sentence. If the parse has several, a title is not the one."""
    if end - start == 1:
        return start
    heads = tokens.heads
    outer = [
        t
        for t in range(start, end)
        if (heads[t] == t or not start <= heads[t] < end) and tokens.pos[t] != "PUNCT"
    ]
    return min(outer, key=lambda token: _is_title(tokens, token), default=start)


def _spelling(tokens: Tokens, start: int, end: int) -> str:
    spelling = tokens.words[start]
    for token in range(start + 1, end):
        space = "" if tokens.start[token] == tokens.end[token - 1] else " "
        spelling += space + tokens.words[token]
    return _POSSESSIVE.sub("", spelling)
