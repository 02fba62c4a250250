"""Building small libraries and running commands, for any test."""

import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import talegraph
from talegraph.cli import main


class Result(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str


def run(*arguments):
    """Run a talegraph command in this process."""
    stdout, stderr, code = io.StringIO(), io.StringIO(), 0
    with redirect_stdout(stdout), redirect_stderr(stderr):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code or 0
    return Result(code, stdout.getvalue(), stderr.getvalue())


def write_texts(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def library_of(folder, texts, **options):
    """Write {relative path: text} under folder/texts and build folder/library.tale from it."""
    return talegraph.build(
        write_texts(folder / "texts", texts), folder / "library.tale", **{"workers": 1} | options
    )
