"""The public API. `Library` is one class to its users; each file here holds the methods for one job."""

from talegraph.library.changes import Changes
from talegraph.library.outputs import Outputs
from talegraph.records.listings import BuildReport
from talegraph.store import Store


class Library(Changes, Outputs):
    """A library file. It holds no connection between calls, so there is nothing to close.

    Characters are named by any alias, and documents by id, title or file name.
    """

    def __init__(self, store: Store, report: BuildReport | None = None) -> None:
        self.store = store
        self.report = report

    def view(self, port: int | None = None) -> str:
        """Serve the explorer on 127.0.0.1 until this program ends, and return its address at once."""
        from threading import Thread

        from talegraph.server.serving import address_of, create_server, listen

        listener = listen(port)
        Thread(target=create_server(self).run, args=[[listener]], daemon=True).start()
        return address_of(listener)

    def __repr__(self) -> str:
        return f"<Library {self.path.name!r}, documents: {len(self.store.ids())}>"
