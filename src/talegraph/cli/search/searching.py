"""What the commands that search share: progress while indexes are built, and the look of a passage."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import talegraph
from talegraph.cli.output import excerpt, note, place, print_line, progress

if TYPE_CHECKING:
    from talegraph.search.results import Cluster, Passage

_OBJECTS_SHOWN = 8
_EXAMPLE_WIDTH = 200


class Searching(ExitStack):
    """A library's searches. Each `with` block shows a bar for any index that has to be built inside it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.library = talegraph.open(path, progress=self._report)
        self.several_documents = len(self.library.document_ids()) > 1
        self._bar: tuple[str, Callable[[float], None]] | None = None
        self._said: set[str] = set()

    def _report(self, description: str, fraction: float) -> None:
        if self._bar is None or self._bar[0] != description:
            self.close()
            self._bar = description, self.enter_context(progress(description))
            self.callback(setattr, self, "_bar", None)
        self._bar[1](fraction)

    def warn(self, warnings: Iterable[str]) -> None:
        """Each only once, however many questions give it."""
        for warning in warnings:
            if warning not in self._said:
                note(warning)
                self._said.add(warning)

    def print_passage(self, passage: Passage, width: int, indent: int) -> None:
        document = passage.document if self.several_documents or not passage.chapter else None
        where = ", ".join(place(document, passage.chapter, passage.chapter_title, passage.speaker))
        print_line((excerpt(passage.text, width), ""), (f" ({where})", "dim"), indent=indent)

    def print_cluster(self, cluster: Cluster, examples: int, indent: int = 0) -> None:
        print_line((cluster.summary, "bold cyan"), (f"  {list_objects(cluster)}", "bold"), indent=indent)
        for example in cluster.examples[:examples]:
            self.print_passage(example.passage, _EXAMPLE_WIDTH, indent + 4)


def list_objects(cluster: Cluster) -> str:
    more = len(cluster.objects) - _OBJECTS_SHOWN
    return "; ".join(cluster.objects[:_OBJECTS_SHOWN]) + (f" and {more} more" if more > 0 else "")
