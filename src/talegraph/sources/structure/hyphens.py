"""Words that were split at the end of a printed line. The book's own words say which hyphens are real."""

import re
from collections import Counter

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def count_words(text: str) -> Counter[str]:
    return Counter(WORD.findall(text.lower()))


def keeps_hyphen(before: str, after: str, words: Counter[str]) -> bool:
    """
    >>> words = count_words("Margaret sat by the mill-pond.")
    >>> keeps_hyphen("Mar", "garet", words), keeps_hyphen("mill", "pond", words)
    (False, True)
    """
    head, tail = before.lower(), after.lower()
    whole, hyphenated = words[head + tail], words[f"{head}-{tail}"]
    if whole or hyphenated:
        return hyphenated > whole
    are_words = len(head) > 2 and len(tail) > 3 and words[head] > 1 and words[tail] > 1
    return are_words or "-" in head + tail or (after.istitle() and not before.isupper())
