"""Files that appear whole or not at all, never in place of their inputs, and no more open than those."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from talegraph.errors import LibraryError

if sys.platform != "win32":
    import fcntl

SQLITE_HEADER = b"SQLite format 3\0"
_DRAFT_SUFFIX = ".talegraph.part"


def starts_with(path: Path, header: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(header)) == header


def check_replaceable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse what not even `overwrite` may replace."""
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


def check_outputs(
    paths: Iterable[Path], inputs: Sequence[Path], objection: Callable[[Path], str | None] | None
) -> None:
    for path in paths:
        check_replaceable(path, inputs)
        if objection and path.exists() and path.stat().st_size and (reason := objection(path)):
            raise LibraryError(f"{path}: {reason}; choose another name, or pass `overwrite=True`")


@contextmanager
def replacing(
    paths: list[Path],
    inputs: Iterable[Path] = (),
    objection: Callable[[Path], str | None] | None = None,
    *,
    sweep: bool = True,
) -> Iterator[list[Path]]:
    """Drafts to write, which take the place of `paths` once all of them are finished.

    `inputs` are the files that they are made from. `objection` says why a file that is there should stay.
    Sweeping away the drafts of killed runs lists the whole folder, so of many calls only one should.
    """
    inputs = list(inputs)
    targets = [path.resolve() for path in paths]
    try:
        check_outputs(paths, inputs, objection)
        for folder in {target.parent for target in targets}:
            folder.mkdir(parents=True, exist_ok=True)
            if sweep:
                _remove_abandoned_drafts(folder)
        with ExitStack() as cleanup:
            drafts = [cleanup.enter_context(_draft(target, inputs)) for target in targets]
            yield drafts
            for draft, target in zip(drafts, targets):
                with draft.open("rb+") as file:
                    os.fsync(file.fileno())
                draft.replace(target)
    except OSError as error:
        raise LibraryError(
            f"{paths[0]}: cannot be written: {(error.strerror or str(error)).lower()}"
        ) from error


@contextmanager
def _draft(target: Path, inputs: list[Path]) -> Iterator[Path]:
    """An empty file beside the target. It is locked while in use, which tells it from a killed run's."""
    draft = target.with_name(f".{os.urandom(8).hex()}{_DRAFT_SUFFIX}")
    draft.touch(_permissions([target, *inputs], target.parent), exist_ok=False)
    try:
        with ExitStack() as held:
            if sys.platform != "win32":  # there a file that is open can be neither removed nor renamed
                with suppress(OSError):  # some network drives have no locks
                    fcntl.flock(held.enter_context(draft.open("rb+")), fcntl.LOCK_EX)
            yield draft
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(f".*{_DRAFT_SUFFIX}"):
        with suppress(OSError):
            with draft.open("rb+") as file:
                if sys.platform != "win32":
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.unlink()


def _permissions(files: Iterable[Path], folder: Path) -> int:
    """Only those who can read all of `files` may read a new file in `folder`. The umask applies too."""
    mode = 0o666
    home = folder.stat()
    group = (
        home.st_gid if sys.platform in ("win32", "darwin") or home.st_mode & stat.S_ISGID else os.getegid()
    )
    for file in files:
        with suppress(OSError):
            status = file.stat()
            if not status.st_mode & stat.S_IROTH:
                mode &= ~stat.S_IRWXO
                if not status.st_mode & stat.S_IRGRP or status.st_gid != group:
                    mode &= ~stat.S_IRWXG
    return mode


def open_text(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="backslashreplace", newline="")
