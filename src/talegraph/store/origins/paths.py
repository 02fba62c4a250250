"""Paths that lead to their files, but name no folder to whoever is sent the library.

Each folder's name is replaced by a digest. On the maker's machine the folder is found again among its
parent's entries.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path, PurePath


def conceal(path: PurePath, *, keep_name: bool = True) -> str:
    """
    >>> conceal(PurePath("../ann/drafts/story.txt"))
    '../<49915e0d>/<bd949e87>/story.txt'
    """
    parts = [part if part in ("..", path.anchor) else _digest(part) for part in path.parts]
    if keep_name and parts:
        parts[-1] = path.name
    return valid_text(PurePath(*parts).as_posix())


def valid_text(name: str) -> str:
    """A file's name need not be valid UTF-8."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _digest(name: str) -> str:
    return f"<{hashlib.sha256(os.fsencode(valid_text(name))).hexdigest()[:8]}>"


class Finder:
    """Follows concealed paths from a folder. It lists each folder once, so keep it only for one job."""

    def __init__(self, start: Path = Path()) -> None:
        self._start = start
        self._entries: dict[Path, dict[str, str]] = {}

    def find(self, concealed: str) -> Path | None:
        """The file or folder, if it is there."""
        if not concealed:
            return None
        path = self._start
        for part in PurePath(concealed).parts:
            is_plain = not part.startswith("<") and "\\x" not in part
            path /= part if is_plain else self._names_in(path).get(part, part)
        return path if os.path.lexists(path) else None

    def _names_in(self, folder: Path) -> dict[str, str]:
        if folder not in self._entries:
            names = self._entries[folder] = {}
            with suppress(OSError):
                for entry in folder.iterdir():
                    names[_digest(entry.name)] = names[valid_text(entry.name)] = entry.name
        return self._entries[folder]
