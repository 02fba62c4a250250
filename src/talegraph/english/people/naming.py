"""The words around a name that say what it is a name of, or that it is someone's other name."""

import re
from collections.abc import Sequence

from talegraph.english.lists import words

BEFORE_NAMES = {
    "a place's preposition": words("in at near into from through across towards toward"),
    "on": words("on onto via"),
    "to": words("to"),
    "of": words("of"),
    "with": words("with for"),
    "an oath's word": words("by oh o thank good great"),
    "a possessive": words("my his her their our your its"),
    "a verb for things": words("use used uses using cast casts activated opened checked read reading played"),
}

BOUND_PRONOUNS = words("her his their its")
SELVES = words("herself himself themself themselves itself")

MARRYING = words("marry married marries marrying wed wedded")
SPOUSES = words("wife husband")
WEDDING_WORDS = MARRYING | SPOUSES | words("marriage wedding bride engaged honeymoon")
WIVES = words("mrs lady")

_CALL = "(?:calls?|called|calling|named|nicknamed|christened|dubbed|styled)"
_INTRODUCTION = re.compile(
    rf"(?<!if )\b(?:(?:my|the) name (?:is|'s)|my name was|i (?:am|'m)|{_CALL} (?:me|myself)|i go by"
    rf"|i (?:am|was|'m) (?:{_CALL}|known as)|knows? me as)(?: the| just| ,)?(?: \")?$"
)
_SPEAKER = words("i my me myself name")

# The words before a name, back to the name before it, where the two are given as one person's.
_OTHER_NAME = (
    rf"{_CALL} (?:him|her|them|himself|herself|themself)",
    rf"(?:was|is|were|been|being|'s)(?: \w+)? {_CALL}",
    rf"whom?(?: \w+){{1,5}} {_CALL}",
    r"(?:known|knew|knows?)(?: \w+){1,6} as|known as",
    r"(?:went|goes|go|going) by|answer(?:ed|s) to|(?:nick)?name (?:of|was|is)|short for",
    r"alias|aka|a\.k\.a\.?|n[eé]e|formerly|otherwise|or rather",
    r"(?:posing|posed|disguised|passing|posted|signed \w+self) as",
    r"(?:was|is) (?:really|none other than|in fact|actually)|turned out to be",
)
OTHER_NAME = re.compile(
    rf"(?:\b(?:{'|'.join(_OTHER_NAME)})|^(?:,|\(|--)(?: \w+){{0,2}} {_CALL})"
    r"(?: simply| just| plain| ,)?(?: the)?(?: [\"'])?$"
)
# These say so less surely.
PERHAPS_OTHER_NAME = re.compile(
    r"(?:^(?:, )?(?:now|later|then|once|born|or)|^\(|\b(?:became|become|becomes|(?:was|is) now)"
    r"|^(?:was|is|had been)|\bas|\b(?:she|he) (?:was|is|had been))(?: the)?(?: [\"'])?$"
)
ASIDES = frozenset([",", "(", "--", "or", ", or", '( "', ', "'])  # between a name and another for the same
# The words after a name that is set off from the one before it.
OTHER_NAME_AFTER = re.compile(
    rf"(?:[,\"'] )*(?:for short|to (?:\w+ )?(?:friends|everyone|everybody|family)"
    rf"|as(?: \w+){{1,5}} (?:{_CALL}|known))\b"
)

# Documents that someone writes, as a heading names them.
WRITINGS = words(
    """journal diary narrative story tale log letter memorandum statement account note telegram testimony
    notebook pov"""
)
WRITERS_MARKS = words("from of")
GREETINGS = words("dear dearest darling hi hello hey")
CLOSINGS = words("yours your love sincerely regards best cheers faithfully affectionately thanks ever signed")


def is_introduction(text: Sequence[str], start: int, end: int) -> bool:
    """Whether the name among these lower-case words comes in "my name is ...", "call me ..." or "I, ...,"."""
    before, after = text[max(0, start - 6) : start], "".join(text[end : end + 1])
    if _SPEAKER.isdisjoint(before) or after in ("'s", "'"):
        return False
    if [*before[-2:], after] == ["i", ",", ","]:
        return not "".join(before[-3:-2]).isalpha()
    return bool(_INTRODUCTION.search(" ".join(before)))
