"""Files that appear whole or not at all, and never in place of a library or an input."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from talegraph.errors import LibraryError

SQLITE_HEADER = b"SQLite format 3\0"


def starts_with(path: Path, header: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(header)) == header


def check_replaceable(path: Path, inputs: Iterable[Path] = ()) -> None:
    if path.suffix.lower() == ".tale" or (path.is_file() and starts_with(path, SQLITE_HEADER)):
        raise LibraryError(f"{path}: that is the name of a library or a database; choose another")
    if not path.exists():
        return
    if not path.is_file():
        raise LibraryError(f"{path}: that is a folder or a device; give the name of a file")
    if any(source.exists() and path.samefile(source) for source in inputs):
        raise LibraryError(f"{path}: the library was built from this file; choose another name")
    if not os.access(path, os.W_OK):
        raise LibraryError(f"{path}: the file is read-only; choose another name")


@contextmanager
def replacing(paths: list[Path], inputs: Iterable[Path] = ()) -> Iterator[list[Path]]:
    """Drafts to write, which take the place of `paths` once all of them are finished."""
    inputs = list(inputs)
    targets = [path.resolve() for path in paths]
    drafts = [target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part") for target in targets]
    try:
        with ExitStack() as cleanup:
            for path, draft in zip(paths, drafts):
                check_replaceable(path, inputs)
                draft.parent.mkdir(parents=True, exist_ok=True)
                draft.touch(exist_ok=False)
                cleanup.callback(draft.unlink, missing_ok=True)
                if path.exists():
                    shutil.copymode(path, draft)
            yield drafts
            for draft, target in zip(drafts, targets):
                with draft.open("rb+") as file:
                    os.fsync(file.fileno())
                draft.replace(target)
    except OSError as error:
        raise LibraryError(
            f"{paths[0]}: cannot be written: {(error.strerror or str(error)).lower()}"
        ) from error


def open_text(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="backslashreplace", newline="")
