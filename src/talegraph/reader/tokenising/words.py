"""Split text into words as Universal Dependencies does: `Do` `n't`, hyphens apart, `Mr.` whole."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from talegraph.english.reading import OTHER_ABBREVIATIONS, TITLE_ABBREVIATIONS
from talegraph.records.document import Span
from talegraph.records.reading import Tokens

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_LETTER = rf"(?:[^\W_]|[\u0300-\u036f]|[{_INVISIBLE}](?=\w))"
_END = r"(?![^\W_])"
_CLITIC = rf"['’ʼ](?i:s|ll|ve|d|m|re){_END}"
_NOT = rf"[nN]['’ʼ][tT]{_END}"
_ABBREVIATION = "|".join(
    sorted({*TITLE_ABBREVIATIONS, *map(str.upper, TITLE_ABBREVIATIONS), *OTHER_ABBREVIATIONS})
)

_WORD = re.compile(
    rf"""
    (?=\S) (?: [Cc]an(?=not{_END})
  | [A-Za-z]++(?=[\s,;!?"”]) | [,;!?"“”]         # most words and marks, quickly
  | (?:{_ABBREVIATION})\. | (?:[A-Za-z]\.){{2,}} | [A-HJ-Z]\.(?=\s+[^\W\d]|[,;:!?]|['’]s)
  | {_NOT} | (?<=[^\s\-—–"“‘(]){_CLITIC} | {_LETTER}+?(?={_NOT})
  | (?<![^\W_])['’](?i:em|tis|twas|twere|twill|twould){_END}
  | \d+(?:[.,:]\d+)+
  | [^\W_]{_LETTER}*(?:(?!{_CLITIC})['’ʼ]{_LETTER}+)*
  | -{{2,}} | [—–―]+ | \.{{2,}} | `` | ''(?!\w)
  | [^\s_\x00-\x1f\x7f-\x9f{_INVISIBLE}] )
    """,
    re.VERBOSE,
)
_PLAIN = str.maketrans(
    dict.fromkeys(_INVISIBLE, "")
    | dict.fromkeys("“”„«»「」『』", '"')
    | dict.fromkeys("‘’‚‹›ʼ`", "'")
    | {"‐": "-", "‑": "-"}
)
_DASH = re.compile(r"-{2,}|[—–―]+")


@dataclass(frozen=True, eq=False)
class Words:
    """A text's words before the network has seen them."""

    strings: tuple[str, ...]
    word: np.ndarray  # into strings
    start: np.ndarray
    end: np.ndarray
    opens: np.ndarray  # bool: an opening quotation mark
    paragraph_starts: np.ndarray

    def __len__(self) -> int:
        return len(self.word)

    @cached_property
    def lower(self) -> list[str]:
        return np.array([string.lower() for string in self.strings], dtype=object)[self.word].tolist()

    @cached_property
    def capitalised(self) -> np.ndarray:
        return np.array([string[0].isupper() for string in self.strings], dtype=bool)[self.word]

    @cached_property
    def introducing(self) -> np.ndarray:
        """The commas and colons that lead into a quotation, which keep it in the sentence of its tag."""
        return self.among(",", ":") & np.append(self.opens[1:], [False])

    def among(self, *strings: str) -> np.ndarray:
        """Whether each word is one of these."""
        wanted = set(strings)
        return np.array([string in wanted for string in self.strings], dtype=bool)[self.word]


def split_words(text: str, paragraphs: Iterable[Span]) -> Words:
    """
    >>> words = split_words("“Don’t, _Mr. Lee_!”—twice", [(0, 25)])
    >>> [words.strings[word] for word in words.word]
    ['"', 'Do', "n't", ',', 'Mr.', 'Lee', '!', '"', '--', 'twice']
    """
    spans: list[Span] = []
    paragraph_starts = []
    for start, end in paragraphs:
        if found := list(map(re.Match.span, _WORD.finditer(text, start, end))):
            paragraph_starts.append(len(spans))
            spans += found
    return words_at(text, spans, paragraph_starts)


def words_at(text: str, spans: Sequence[Span], paragraph_starts: Sequence[int]) -> Words:
    """The words of a text that is already split, as training data is."""
    printed: dict[str, int] = {}
    forms = [printed.setdefault(text[start:end], len(printed)) for start, end in spans]
    strings: dict[str, int] = {}
    string_of_form = [strings.setdefault(_plain(form), len(strings)) for form in printed]
    word = np.array(string_of_form, dtype=np.int32)[forms]
    start, end = np.fromiter(chain.from_iterable(spans), np.int32, 2 * len(spans)).reshape(-1, 2).T.copy()
    words = Words(tuple(strings), word, start, end, np.zeros(0), np.array(paragraph_starts, np.int32))
    return _with_opening_marks(words, text)


def words_of(text: str, tokens: Tokens) -> Words:
    """The words that a stored reading was made from."""
    words = Words(tokens.strings, tokens.word, tokens.start, tokens.end, np.zeros(0), tokens.paragraph_starts)
    return _with_opening_marks(words, text)


def _with_opening_marks(words: Words, text: str) -> Words:
    opens, first_words = np.zeros(len(words), dtype=bool), set(words.paragraph_starts.tolist())
    reversed_angles = 0 <= text.find("»") < text.find("«")
    inside, marks = False, np.flatnonzero(words.among('"', "'"))
    columns = marks, words.start[marks], words.end[marks], words.word[marks]
    for mark, start, end, word in zip(*(column.tolist() for column in columns)):
        opens[mark] = opening = mark in first_words or _opens(text, start, end, inside, reversed_angles)
        if words.strings[word] == '"':
            inside = opening
    return replace(words, opens=opens)


def _plain(form: str) -> str:
    if form.isascii() and form.isalpha():
        return form
    if _DASH.fullmatch(form):
        return "--"
    if form in ("``", "''"):
        return '"'
    return unicodedata.normalize("NFKC", form).translate(_PLAIN).strip() or form


def _opens(text: str, start: int, end: int, inside: bool, reversed_angles: bool) -> bool:
    """Spacing decides, since curly marks are often printed the wrong way round."""
    mark = text[start:end]
    if mark in "「『」』":
        return mark in "「『"
    if mark in "«‹»›":
        return (mark in "«‹") != reversed_angles
    before = text[max(0, start - 3) : start].rstrip("_" + _INVISIBLE)[-1:] or " "
    after = text[end : end + 3].lstrip("_" + _INVISIBLE)[:1] or " "
    if before.isspace() and after.isspace():
        return mark in ("“", "‘", "„", "``") or (mark == '"' and not inside)
    if before.isspace() or before in "([":
        return mark != "’"
    if before in "\"“'‘":
        return after.isalnum() and mark != "’"
    if before in "-—–―:,;.":
        return (after.isalnum() or after in "'‘") and mark not in "”’"
    return False
