"""The command line. Each module lists its commands in COMMANDS, and imports heavy things only in them."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from talegraph.cli.output import note
from talegraph.errors import TalegraphError
from talegraph.pipeline.tuning import tune

MODULES = {
    "Read books": ["library.build", "library.documents"],
    "See what was found": [
        "library.view",
        "listings.cast",
        "listings.plot",
        "listings.scenes",
        "listings.edges",
        "listings.story",
        "listings.profile",
        "listings.text",
        "listings.stats",
        "listings.compare",
        "library.export",
    ],
    "Search": ["search.ask", "search.events", "search.clusters", "library.mcp"],
    "Correct it": ["library.correct", "library.review", "library.audit"],
}


class _Sections(TyperGroup):
    """Lists the commands under the headings of MODULES, as plain text: Rich is slow to import."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, commands in groupby(self.commands.values(), attrgetter("rich_help_panel")):
            with formatter.section(heading):
                formatter.write_dl([(c.name, c.get_short_help_str(limit=100)) for c in commands])


class _Command(TyperCommand):
    """Says what words that are left over nearly always mean."""

    allow_extra_args = True

    def invoke(self, ctx: Any) -> Any:
        if ctx.args:
            takes_words = sum(parameter.param_type_name == "argument" for parameter in self.params) > 1
            advice = ' Put several words in quotation marks, as in "Mr. Reed".' if takes_words else ""
            ctx.fail(f"{' '.join(ctx.args)!r} was not expected.{advice}")
        return super().invoke(ctx)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"talegraph {version('talegraph')}")
        raise typer.Exit


def _talegraph(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Who is in a book, who does what to whom, and where the text says so.

    Start with: talegraph build BOOK.txt
    """


def create_app(only: str | None = None) -> typer.Typer:
    """With all of the commands or, as setting them up takes longer than a listing, `only` the one named."""
    app = typer.Typer(
        cls=_Sections,
        callback=_talegraph,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    namesakes = _commands(lambda module: module.endswith(f".{only}"))  # where most commands are
    named = (each for each in chain(namesakes, _commands()) if each[1].__name__.replace("_", "-") == only)
    for heading, command in list(islice(named, 1)) or _commands():
        app.command(cls=_Command, rich_help_panel=heading)(command)
    return app


def _commands(wanted: Callable[[str], bool] = bool) -> Iterator[tuple[str, Callable[..., None]]]:
    for heading, modules in MODULES.items():
        for module in filter(wanted, modules):
            for command in import_module(f"talegraph.cli.{module}").COMMANDS:
                yield heading, command


def _tune_process(command: str | None) -> None:
    """Settings of the whole process, which a command may choose but a library should not."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle ones spin while the reader needs the cores
    tune()
    if command not in ("view", "mcp"):  # only a server runs long enough to gather cycles
        gc.set_threshold(2_000_000)
    atexit.register(gc.freeze)  # or the last collection goes through every record, only to exit


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. An error that a user can cause is one line on standard error."""
    first = next(iter(sys.argv[1:] if arguments is None else arguments), None)
    _tune_process(first)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # Windows would give a file or a pipe its old code page
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: note(f"talegraph: {message}")
            create_app(only=first)(arguments, prog_name="talegraph")
    except TalegraphError as error:
        for line in (error, *getattr(error, "__notes__", ())):
            note(f"talegraph: {line}")
        sys.exit(1)
    except OSError as error:
        file = f"{error.filename}: " if error.filename else ""
        note(f"talegraph: {file}{error.strerror or error}")
        sys.exit(1)
