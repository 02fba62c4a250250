"""The author and the dates that a file states, in one form for all formats."""

import re
from collections.abc import Iterable

from talegraph.records.document import Stated

_APPENDED = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\]|, \d{3,4}\??-[\d?]*)")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")


def stated(authors: Iterable[str], first_published: str = "", released: str = "", gender: str = "") -> Stated:
    """`year` is only ever that of the work. An e-book's own date is often a century later.

    >>> stated(["Lee, Ann [pseud.] (1819-1880)", "Bo Ray, Jr."], "London: Hale, 1861", "May 15, 2008 [#1113]")
    (('author', 'Ann Lee; Bo Ray, Jr.'), ('year', '1861'), ('released', '2008'))
    """
    values = {
        "author": "; ".join(dict.fromkeys(filter(None, map(_in_order, authors)))),
        "author_gender": gender,
        "year": _year(first_published),
        "released": _year(released),
    }
    return tuple((name, value) for name, value in values.items() if value)


def _in_order(name: str) -> str:
    name = _APPENDED.sub("", " ".join(name.split())[:200])
    return re.sub(r"^([^\s,]+), ([^,]+)$", r"\2 \1", name)


def _year(date: str) -> str:
    return match[0] if (match := _YEAR.search(date)) else ""
