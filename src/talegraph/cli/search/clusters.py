"""The command that shows what classes, documents, chapters or characters share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from talegraph.cli import options
from talegraph.cli.output import excerpt, print_heading, print_json, print_table, print_text
from talegraph.cli.search.searching import Searching, list_objects

if TYPE_CHECKING:
    from talegraph.search.results import Cluster


def clusters(
    path: options.LibraryPath,
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help="Only clusters that hold all these objects.")
    ] = None,
    objects: Annotated[
        str,
        Option("--objects", metavar="KIND", help="classes, documents, chapters or characters."),
    ] = "classes",
    size: Annotated[
        int,
        Option("--ngram", min=2, max=5, metavar="N", help="Concepts in an n-gram; 2 is a verb and a noun."),
    ] = 2,
    document: options.DocumentName = None,
    evidence: Annotated[
        int, Option("--evidence", "-e", min=0, max=3, metavar="N", help="Sentences to show for each cluster.")
    ] = 2,
    limit: options.Limit = 12,
    as_json: options.Json = False,
) -> None:
    """Show the events that classes or characters share.

    In an exact cluster every object has every combination of the words. An indented cluster has only some of
    the objects of the one above it. The Pareto front trades that exactness for size.
    """
    with Searching(path) as searching:
        found = searching.library.clusters(
            objects=objects, n=size, holding=names or (), document=document, limit=limit
        )
    if as_json:
        print_json(found)
        return
    if found.clusters:
        print_text(f"What {found.objects} share: {len(found.clusters):,} of {found.found:,} clusters", "bold")
        _print_hierarchy(searching, found.clusters, evidence)
    if found.front:
        rows = [
            (c.volume, c.density, excerpt(c.summary, 110), excerpt(list_objects(c), 90)) for c in found.front
        ]
        print_table(("volume", "density", "words", found.objects), rows, title="Pareto front")
    if found.pairs:
        pairs = [(*pair.objects, pair.shared, ", ".join(pair.ngrams)) for pair in found.pairs]
        print_table(("one", "other", "shared", "such as"), pairs, title="N-grams shared by each pair")
    for text in found.notes:
        print_heading(text)


def _print_hierarchy(searching: Searching, found: Sequence[Cluster], evidence: int) -> None:
    """A cluster with several parents stands under the first."""
    children: dict[int | None, list[int]] = {}
    for number, cluster in enumerate(found):
        children.setdefault(cluster.parents[0] if cluster.parents else None, []).append(number)
    waiting = [(number, 0) for number in reversed(children[None])]
    while waiting:
        number, depth = waiting.pop()
        searching.print_cluster(found[number], evidence, indent=2 * min(depth, 10))
        waiting += [(child, depth + 1) for child in reversed(children.get(number, []))]


COMMANDS = [clusters]
