"""Telling from its words alone whether a block could be a heading."""

import re
from typing import NamedTuple

DIVISIONS = ("volume", "book", "part", "act")  # they hold chapters
LONGEST_HEADING = 400  # these lengths are in characters
LONGEST_TITLE = 200
LONGEST_INNER_HEADING = 100  # the "Chapter 1" of "Book II. Chapter 1"
LONGEST_LOWER_CASE_TITLE = 70
LONGEST_TOPIC = 45  # on average, in a chapter's summary
WORDS_FOR_A_SLIP = 8  # a title may have one word in so many without its capital

_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_NUMBER_WORDS = {
    **{word: value for words in (_UNITS, _ORDINALS) for value, word in enumerate(words, 1)},
    **{word: 10 * value for value, ten in enumerate(_TENS, 2) for word in (ten, ten[:-1] + "ieth")},
    "last": 0,
}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
SMALL_WORDS = frozenset(
    """a about after against an and as at be but by de for from her his in into is its my no not of off on or
    out over s the their to under up upon van von was with without""".split()
)

_WORD = "|".join(sorted(_NUMBER_WORDS, key=len, reverse=True))
_NUMERAL = r"(?=[ivxlc])c{0,3}(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,4})"
_SPELLED = rf"(?:one\ hundred(?:\ and)?\ )?(?:{_WORD})(?:[- ](?:{_WORD}|hundred))?"
_NUMBER = rf"(?:\d{{1,4}}|{_NUMERAL}|{_SPELLED})"
_CHAPTERS = "chapter|chap|ch|scene|stave|canto|letter|episode|section|adventure|story|tale|day|night"
_KIND = "|".join([_CHAPTERS, *DIVISIONS, "vol"])
_NAMED = (
    "prologue|epilogue|prelude|finale|interlude|introduction|introductory|conclusion|postscript|induction"
)
_KINDS = {"chap": "chapter", "ch": "chapter", "vol": "volume", "epilogue": "book"}
_HEADING = re.compile(
    rf"""[-—–#*_=\[(§ ]{{0,12}}
    (?P<label>
        (?P<kind>{_KIND})(?:\.\s*|\s+)(?:the\s+)?(?P<number>{_NUMBER})
      | (?:the\s+)?(?P<ordinal>{"|".join(_ORDINALS)})\s+(?P<kind_after>chapter|epilogue|volume|book|part|act)
      | (?:the\s+)?(?P<named>{_NAMED})
      | (?P<bare>{_NUMBER})
    )(?<=\w)(?![^\W_]|['’]|-\w|[.,:]\d)
    (?P<stop>[-—–#*_=\]).:,\s]*)(?P<title>.*)""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL | re.ASCII,
)
_TWO_SENTENCES = re.compile(r"[a-z)]{4}[.!?]\W+[A-Z]")
_LETTERS = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")


class Label(NamedTuple):
    """In "Chapter IV. The Ferry", the kind is "chapter", the number 4 and the words "Chapter IV"."""

    kind: str  # "" for a bare number, "named" for a prologue and its like
    number: int
    words: str
    title: str


def parse_heading(text: str) -> Label | None:
    """The parts of a heading, or None for prose such as "Part one of the plan had failed."."""
    match = _HEADING.match(text.replace("\xa0", " ")) if len(text) <= LONGEST_HEADING else None
    if not match:
        return None
    title, stop = match["title"].strip("_*#= "), match["stop"]
    kind = (match["kind"] or match["kind_after"] or ("named" if match["named"] else "")).lower()
    number = match["number"] or match["ordinal"] or match["bare"] or "0"
    if match["bare"] and not _is_bare_number(number, stop, title):
        return None
    if title and not _may_follow(match["label"], kind, stop, title):
        return None
    kind = _KINDS.get(kind, kind)
    return Label(kind, _value(number.lower()), " ".join(match["label"].split()), title)


def _is_bare_number(number: str, stop: str, title: str) -> bool:
    if len(number) == 4 and number.isdigit():  # a year
        return False
    if number.isdigit() or (number.isupper() and set(number.lower()) <= set(_ROMAN)):
        return not title or stop != " " or title.isupper()
    return number[0].isupper() and not title and "." not in stop and number.lower() not in _ORDINALS


def _may_follow(label: str, kind: str, stop: str, title: str) -> bool:
    """Whether the words after a label and its punctuation are a title, and not the rest of a sentence."""
    inner = parse_heading(title) if kind in DIVISIONS and len(title) < LONGEST_INNER_HEADING else None
    if inner and inner.kind:
        return True
    if "," in stop or (title[0].islower() and not (kind and stop.strip(". \n"))):
        return False
    if is_title(title[0].upper() + title[1:]):
        return True
    if not kind or kind == "named":
        is_short_line = len(title) < LONGEST_LOWER_CASE_TITLE and "\n" not in title
        return stop != " " and is_short_line and title[-1].isalnum()
    if stop == " " and not label.isupper():
        return False
    return is_summary(title) or ("\n" not in stop and not _TWO_SENTENCES.search(title))


def _value(number: str) -> int:
    if number.isdigit():
        return int(number)
    if set(number) <= set(_ROMAN):
        digits = [_ROMAN[letter] for letter in number]
        return sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0]))
    total = sum(_NUMBER_WORDS.get(word, 0) for word in re.split("[- ]", number))
    return total - 1 + 100 if "hundred" in number else total  # the "one" of "one hundred" was counted


def is_title(text: str) -> bool:
    """Whether a short text is in capitals, or has them where a title would."""
    if len(text) > LONGEST_TITLE:
        return False
    words = _LETTERS.findall(text)
    if not words or words[0].islower():
        return False
    lower = sum(word[0].islower() and word not in SMALL_WORDS for word in words)
    return lower <= len(words) // WORDS_FOR_A_SLIP


def is_summary(text: str) -> bool:
    """Whether a text is a chapter's list of topics, such as "The raft--A storm--Home again"."""
    dashes = text.count("--") + text.count("—")
    return (
        dashes > 1 and len(text) < min(2 * LONGEST_HEADING, LONGEST_TOPIC * dashes) and not has_speech(text)
    )


def has_speech(text: str) -> bool:
    return text.startswith(('"', "“", "‘", "'", "—"))


def is_display(text: str) -> bool:
    """Whether a block reads as a title set on its own, and not as a short sentence such as "Tom ran."."""
    if not is_title(text) or text.endswith((",", ":", ";", "—", "--")):
        return False
    if text.isupper():
        return not (has_speech(text) and text.rstrip("\"”’'").endswith(("!", "?", ",")))
    bare = text.rstrip("\"”’'_*)")
    return not bare.endswith((".", "!", "?", "…", ",", "-", "—"))


def tidy_title(title: str) -> str:
    """A title on one line, without marks of emphasis or a full stop."""
    return re.sub(r"(?<!\.)\.$", "", " ".join(title.replace("_", "").strip("*#=").split()))
