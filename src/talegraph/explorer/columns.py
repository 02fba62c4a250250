"""Records as columns of JSON, which are several times smaller than rows and quicker to write and to parse."""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, count
from operator import attrgetter
from typing import Any

from talegraph.store.parts import encode

Table = dict[str, Any]

_C1_CONTROL = re.compile(rb"\xc2[\x80-\x9f]")  # JSON itself escapes only those below the space


def numbers(values: Iterable[int]) -> Table:
    """A column of counts or positions, as little-endian integers that are no wider than the largest needs.

    >>> numbers([1, 2, 255]), numbers([256])
    ({'bytes': 1, 'base64': 'AQL/'}, {'bytes': 2, 'base64': 'AAE='})
    """
    import numpy as np  # a build that changes nothing only looks at its page

    column = values if isinstance(values, np.ndarray) else np.fromiter(values, np.uint32)
    width = np.min_scalar_type(column.max(initial=0)).itemsize
    return {"bytes": width, "base64": b64encode(column.astype(f"<u{width}").tobytes()).decode()}


def coded(values: Iterable[Hashable]) -> Table:
    """A column in which values repeat.

    >>> coded(["she", "he", "she"])
    {'values': ['she', 'he'], 'codes': {'bytes': 1, 'base64': 'AAEA'}}
    """
    codes: dict[Hashable, int] = defaultdict(count().__next__)
    column = numbers(map(codes.__getitem__, values))
    return {"values": list(codes), "codes": column}


def ragged(lists: Sequence[Sequence[Hashable]]) -> Table:
    """A column of lists whose items repeat, though the lists seldom do."""
    return {"sizes": numbers(map(len, lists)), "items": coded(chain.from_iterable(lists))}


def plain_columns(records: Sequence[object], *fields: str) -> Table:
    return {field: list(map(attrgetter(field), records)) for field in fields}


def to_json(value: object) -> str:
    """Compact JSON in which no text can end a script element, open a comment or control a terminal.

    >>> print(to_json({"text": "</script><!--"}))
    {"text":"\\u003c/script>\\u003c!--"}
    """
    escaped = encode(value).replace(b"<", b"\\u003c").replace(b"\x7f", b"\\u007f")
    return _C1_CONTROL.sub(lambda found: b"\\u%04x" % found[0][1], escaped).decode()
