"""The options that a file was read with, which hold for it until others are given."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from posixpath import basename
from typing import Any

from talegraph.sources import Item, Options
from talegraph.sources.items import blaming
from talegraph.store.origins import Origin


class OptionMemory:
    def __init__(self, origins: Iterable[Origin], is_gone: Callable[[str], bool]) -> None:
        self._by_source = {origin.source: origin for origin in origins if origin.source}
        with_options = [origin for origin in self._by_source.values() if origin.checksum]
        self._by_checksum = {origin.checksum: origin for origin in with_options}
        self._by_name = {basename(o.source): o for o in with_options if is_gone(o.source)}

    def recall(self, item: Item, source: str) -> dict[str, Any]:
        """Those of the same file, or else of one with the same bytes, or of a lost one of the same name."""
        if not source or not self._by_checksum:
            return {}
        origin = self._by_source.get(source) or self._by_checksum.get(checksum(item))
        origin = origin or self._by_name.get(basename(source))
        known = asdict(Options())
        return {name: v for name, v in json.loads(origin.options).items() if name in known} if origin else {}


def with_options(item: Item, remembered: dict[str, Any]) -> Item:
    """An option that is given takes the place of the remembered one, and "" or False clears it."""
    given = {name: value for name, value in asdict(item.options).items() if value is not None}
    return replace(item, options=Options(**{name: v for name, v in (remembered | given).items() if v}))


def to_remember(item: Item) -> tuple[str, str]:
    """The item's options and, if it has any, the checksum by which they are found after a rename."""
    chosen = {name: value for name, value in asdict(item.options).items() if value}
    return json.dumps(chosen), checksum(item) if chosen and item.data is None else ""


def checksum(item: Item) -> str:
    with blaming(item.name), item.path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
