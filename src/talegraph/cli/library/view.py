"""The command that serves the explorer."""

import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

import talegraph
from talegraph.cli.options import LibraryPath
from talegraph.cli.output import note


def view(
    path: LibraryPath,
    port: Annotated[
        int | None,
        Option(min=0, max=65535, metavar="N", help="By default 8253, or any free port if that is taken."),
    ] = None,
    browser: Annotated[
        bool | None,
        Option("--browser/--no-browser", help="Open a web browser. By default, when run from a terminal."),
    ] = None,
) -> None:
    """Explore, question and correct a library in a web browser.

    The server listens on 127.0.0.1 only, and runs until Ctrl-C. Corrections are saved to the library as
    they are made.
    """
    import webbrowser
    from threading import Thread

    from talegraph.server.serving import address_of, create_server, listen

    library = talegraph.open(path)
    with listen(port) as listener, suppress(KeyboardInterrupt):
        print(address_of(listener), flush=True)
        note(f"Serving {library.path.name}. Press Ctrl-C to stop.")
        if sys.stdout.isatty() if browser is None else browser:
            Thread(target=webbrowser.open, args=[address_of(listener)], daemon=True).start()
        create_server(library).run([listener])


COMMANDS = [view]
