"""Records as columns of JSON, which are several times smaller than rows and quicker to write and to parse."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Hashable, Iterable, Sequence
from itertools import compress
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from talegraph.store.parts import encode

if TYPE_CHECKING:
    import numpy as np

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
    from talegraph.records.arrays import numbered

    different, codes = numbered(values)
    return {"values": different, "codes": numbers(codes)}


def looked_up(codes: np.ndarray, values: Sequence[Any]) -> Table:
    """The same as `coded`, for a column that has codes already. Values that it does not use are left out."""
    import numpy as np

    is_used = np.bincount(codes, minlength=len(values)) > 0
    return {
        "values": list(compress(values, is_used.tolist())),
        "codes": numbers((is_used.cumsum() - 1)[codes]),
    }


def span_columns(spans: Sequence[tuple[int, int]]) -> Table:
    return {"start": numbers(start for start, _ in spans), "end": numbers(end for _, end in spans)}


def plain_columns(records: Sequence[object], *fields: str) -> Table:
    return {field: list(map(attrgetter(field), records)) for field in fields}


def to_json(value: object) -> bytes:
    """Compact JSON in which no text can end a script element, open a comment or control a terminal.

    >>> print(to_json({"text": "</script><!--"}).decode())
    {"text":"\\u003c/script>\\u003c!--"}
    """
    escaped = encode(value).replace(b"<", b"\\u003c").replace(b"\x7f", b"\\u007f")
    return _C1_CONTROL.sub(lambda found: b"\\u%04x" % found[0][1], escaped)
