"""Bytes to text. A library chooses the encoding, and a result that is plainly garbled is refused."""

import re
from typing import Any

from talegraph.sources.items import Refusal

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # UTF-16 only with its byte order mark
# The library's scores take odd but valid UTF-8 for noise. Without them, it takes the first that fits.
WITHOUT_SCORES: dict[str, Any] = {
    "steps": 1,
    "chunk_size": 1,
    "threshold": 100,
    "preemptive_behaviour": False,
}
BINARY_SHARE = 0.01  # of characters that are NUL, not counting padding at the end
FEW_LOST = 3  # characters that may fail to decode in a text with no others beyond ASCII
LOST = "\ufffd"

# UTF-8's quotation marks, dashes and accented letters, which are nonsense in any other encoding.
_UTF_8 = re.compile(rb"\xe2\x80[\x93-\xa6]|\xc3[\xa0-\xbf](?<=[A-Za-z]..)")


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, or from the encoding named."""
    if encoding:
        try:
            return _checked(data.decode(encoding, "replace"), data, encoding)
        except (LookupError, UnicodeError) as error:
            raise Refusal(f"there is no text encoding called {encoding}") from error
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS, **WITHOUT_SCORES).best()
    encoding = match.encoding if match else "binary"
    _check_not_utf_8(data, encoding)
    return _checked(str(match) if match else None, data, encoding)


def decode_html(data: bytes, encoding: str | None = None) -> str:
    """Text in the encoding that the page declares, as a browser understands that."""
    if not encoding and (encoding := declared_encoding(data)):
        _check_not_utf_8(data, encoding)
    return decode(data, encoding)


def declared_encoding(data: bytes) -> str | None:
    """By a byte order mark, a <meta> element or an XML declaration."""
    from w3lib.encoding import html_body_declared_encoding, read_bom

    return read_bom(data)[0] or html_body_declared_encoding(data + b">")  # it crashes if that ends in "<meta"


def plain_line_ends(text: str) -> str:
    """The text without a byte order mark, and with a line feed at the end of each line."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _checked(text: str | None, data: bytes, encoding: str) -> str:
    if text is None or (text.rstrip("\0") or text).count("\0") > BINARY_SHARE * len(text):
        raise Refusal("it is a binary file, or text in an encoding that must be named with `encoding=`")
    text = plain_line_ends(text)
    lost = text.count(LOST) - data.count(LOST.encode())
    if lost > FEW_LOST and 2 * lost > len(text) - len(text.encode("ascii", "ignore")):
        line = text.count("\n", 0, text.index(LOST)) + 1
        raise Refusal(f"it is not in {encoding} (see line {line}); name its encoding with `encoding=`")
    return text


def _check_not_utf_8(data: bytes, encoding: str) -> None:
    """One stray byte or a wrong declaration must not turn every quotation mark into "â€œ"."""
    if encoding.startswith("utf") or b"\0" in data or not _UTF_8.search(data):
        return
    try:
        data.decode()
        fault = f"it is in UTF-8, but declares {encoding}"
    except UnicodeDecodeError as error:
        lines = data[: error.end].splitlines()
        words = lines[-1][-30:].decode(errors="replace")
        fault = f"it is in UTF-8, but line {len(lines)} has a byte that is not ({words!r})"
    raise Refusal(f"{fault}; mend that, or read it with `encoding='utf-8'`")
