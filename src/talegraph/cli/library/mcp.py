"""The command that serves an assistant."""

import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

import talegraph
from talegraph.cli.options import LibraryPath
from talegraph.cli.output import note


def mcp(
    path: LibraryPath,
    write: Annotated[
        bool, Option("--write", help="Let the assistant save its answers to the review's questions.")
    ] = False,
    by: Annotated[
        str, Option("--by", metavar="GIVER", help="The name under which they are saved, listed and undone.")
    ] = "assistant",
) -> None:
    """Give an assistant tools to search and read a library.

    This is an MCP server on standard input and output, which the assistant's program starts. It is read-only
    unless --write is given.
    """
    from talegraph.server.mcp import create_server

    server = create_server(talegraph.open(path), write=write, by=by)
    if sys.stdin.isatty():
        note("Waiting for an MCP client on standard input: see docs/assistants.md. Press Ctrl-C to stop.")
    with suppress(KeyboardInterrupt):
        server.run("stdio")


COMMANDS = [mcp]
