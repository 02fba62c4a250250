"""Telling from its words alone whether a block could be a heading."""

import re
from typing import NamedTuple

from talegraph.english.dates import MONTHS
from talegraph.english.publishing.headings import (
    ABBREVIATIONS,
    CHAPTERS,
    COUNTED,
    DIVISIONS,
    MESSAGE_FIELD,
    NAMED_PARTS,
    NOT_AFTER_PRONOUN,
    ORDINALS,
    SMALL_WORDS,
    SPELLED_NUMBER,
    spelled_value,
)

LONGEST_HEADING = 400  # these lengths are in characters
LONGEST_TITLE = 200
LONGEST_INNER_HEADING = 100  # the "Chapter 1" of "Book II. Chapter 1"
LONGEST_LOWER_CASE_TITLE = 70
LONGEST_TOPIC = 45  # on average, in a chapter's summary
WORDS_FOR_A_SLIP = 8  # a title may have one word in so many without its capital

_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_NUMERAL = r"(?=[ivxlc])c{0,3}(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,4})"
_NUMBER = rf"(?:\d{{1,4}}|{_NUMERAL}|{SPELLED_NUMBER})"
_KIND = "|".join([*CHAPTERS, *DIVISIONS, *ABBREVIATIONS])
_KINDS = ABBREVIATIONS | COUNTED
ORNAMENTS = "•·∙●◆◇■▪★☆✦❖♦|/~―"
_HEADING = re.compile(
    rf"""[-—–#*_=\[(§ {ORNAMENTS}]{{0,12}}
    (?P<label>
        (?P<kind>{_KIND})(?:\.\s*|\s+\#?)(?:the\s+)?(?P<number>{_NUMBER})
      | (?:the\s+)?(?P<ordinal>{"|".join(ORDINALS)})\s+(?P<kind_after>{"|".join(COUNTED)})
      | (?:the\s+)?(?P<named>{"|".join(NAMED_PARTS)})
      | (?P<bare>{_NUMBER})
    )(?<=\w)(?![^\W_]|['’]|-\w|[.,:/]\d)
    (?P<stop>[-—–#*_=\]).:,\s{ORNAMENTS}]*)(?P<title>.*)""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL | re.ASCII,
)
_TWO_SENTENCES = re.compile(r"[a-z)]{4}[.!?]\W+[A-Z]")
_CORRESPONDENCE = re.compile(rf"{MESSAGE_FIELD}|[A-Z]\.$|[^\n]*,$")
_LETTERS = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")


class Label(NamedTuple):
    """In "Chapter IV. The Ferry", the kind is "chapter", the number 4 and the words "Chapter IV"."""

    kind: str  # "" for a bare number, "named" for a prologue and its like
    number: int
    words: str
    title: str


class Heading(NamedTuple):
    """The blocks from `first` up to `stop` hold a label and its title."""

    first: int
    stop: int
    label: Label


def parse_heading(text: str) -> Label | None:
    """The parts of a heading, or None for prose such as "Part one of the plan had failed."."""
    match = _HEADING.match(text.replace("\xa0", " ")) if len(text) <= LONGEST_HEADING else None
    if not match:
        return None
    title, stop = match["title"].strip("_*#= " + ORNAMENTS), match["stop"]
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
    first_word = title.partition(" ")[0].lower().strip(",.")
    if number.isdigit():
        return stop != " " or title.isupper() or first_word not in MONTHS
    if number.isupper() and set(number.lower()) <= set(_ROMAN):
        is_pronoun = number == "I" and first_word not in NOT_AFTER_PRONOUN
        return not title or stop != " " or (title.isupper() and not is_pronoun)
    if not number[0].isupper() or "." in stop or number.lower() in ORDINALS:
        return False
    return not title or (stop != " " and is_title(title) and title[-1].isalnum())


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
        is_set_off = stop != " " or label.startswith("0")
        return is_set_off and is_short_line and title[-1].isalnum()
    if stop == " " and not label.isupper():
        return False
    return is_summary(title) or ("\n" not in stop and not _TWO_SENTENCES.search(title))


def _value(number: str) -> int:
    if number.isdigit():
        return int(number)
    if set(number) <= set(_ROMAN):
        digits = [_ROMAN[letter] for letter in number]
        return sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0]))
    return spelled_value(number)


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


def is_correspondence(text: str) -> bool:
    """Whether a block could be the header of a message, or the greeting or initial of a letter."""
    return bool(_CORRESPONDENCE.match(text))


def is_display(text: str) -> bool:
    """Whether a block reads as a title set on its own, and not as a short sentence such as "Tom ran."."""
    if not is_title(text) or text.endswith((",", ":", ";", "—", "--")) or is_correspondence(text):
        return False
    if text.isupper():
        return not (has_speech(text) and text.rstrip("\"”’'").endswith(("!", "?", ",")))
    bare = text.rstrip("\"”’'_*)")
    return not bare.endswith((".", "!", "?", "…", ",", "-", "—"))


def tidy_title(title: str) -> str:
    """A title on one line, without marks of emphasis or a full stop."""
    return re.sub(r"(?<!\.)\.$", "", " ".join(title.replace("_", "").strip("*#=").split()))
