"""The words of headings and titles."""

DIVISIONS = ("volume", "book", "part", "act")  # they hold chapters
CHAPTERS = tuple("chapter scene stave canto letter episode section adventure story tale day night".split())
NAMED_OPENINGS = ("prologue", "prelude", "introduction", "introductory", "induction")
NAMED_PARTS = (*NAMED_OPENINGS, "epilogue", "finale", "interlude", "conclusion", "postscript")
ABBREVIATIONS = {"chap": "chapter", "ch": "chapter", "vol": "volume", "ep": "episode"}
# What can follow an ordinal, as in "The Second Book", and the kind that it then is.
COUNTED = {"chapter": "chapter", "epilogue": "book"} | {division: division for division in DIVISIONS}

_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()
ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
NUMBER_WORDS = {
    **{word: value for words in (_UNITS, ORDINALS) for value, word in enumerate(words, 1)},
    **{word: 10 * value for value, ten in enumerate(_TENS, 2) for word in (ten, ten[:-1] + "ieth")},
    "last": 0,
}
_NUMBER_WORD = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
SPELLED_NUMBER = rf"(?:one\ hundred(?:\ and)?\ )?(?:{_NUMBER_WORD})(?:[- ](?:{_NUMBER_WORD}|hundred))?"

# A title leaves these without a capital.
SMALL_WORDS = frozenset(
    """a about after against an and as at be but by de for from her his in into is its my no not of off on or
    out over s the their to under up upon van von was with without""".split()
)
# After these, the "I" of a heading is a numeral: "I THE BOAT", but "I AM BORN".
NOT_AFTER_PRONOUN = SMALL_WORDS - {"and", "was", "no"} | {"how", "what", "which", "our", "mr", "mrs"}
POINT_OF_VIEW = r"(?:['’][sS])?,? \(?(?i:p\.?o\.?v\.?|point of view|story|narrative)\)?"  # after a name
MESSAGE_FIELD = r"(?i:from|to|cc|subject|date|sent|re):"  # these lines have capitals, but are no titles


def spelled_value(number: str) -> int:
    """
    >>> spelled_value("one hundred and twenty-first")
    121
    """
    total = sum(NUMBER_WORDS.get(word, 0) for word in number.replace("-", " ").split())
    return total - 1 + 100 if "hundred" in number else total  # the "one" of "one hundred" was counted
