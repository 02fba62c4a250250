"""The arguments and options that several commands share."""

import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from talegraph.records.edges import GRAINS, NETWORKS, EdgeFilter

LibraryPath = Annotated[
    Path, Argument(metavar="LIBRARY", help="A library made by talegraph build.", readable=False)
]
Json = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
DocumentName = Annotated[
    str | None,
    Option(
        "--document",
        "-d",
        metavar="NAME",
        help="Only this document, by id or title, or those with author=Austen or year=1800..1850.",
    ),
]
Overwrite = Annotated[
    bool, Option("--overwrite", help="Replace a file that talegraph did not write, or that has been edited.")
]
Limit = Annotated[int, Option("--limit", "-n", min=0, metavar="N", help="How many to show; 0 shows all.")]
TableLimit = Annotated[
    int | None,
    Option("--limit", "-n", min=0, metavar="N", help="How many to show; 0 shows all, as --json does."),
]

Grain = Annotated[
    str, Option("--grain", metavar="|".join(GRAINS), help="How finely relations are told apart.")
]
Verbs = Annotated[list[str] | None, Option("--verb", metavar="VERB", help="Only this verb. Repeatable.")]
Labels = Annotated[list[str] | None, Option("--label", metavar="LABEL", help="Only this label. Repeatable.")]
Supersenses = Annotated[
    list[str] | None,
    Option("--supersense", metavar="NAME", help="Only this supersense, such as emotion. Repeatable."),
]
Chapters = Annotated[
    str | None, Option("--chapters", metavar="RANGE", help="Only these chapters: 5, 3-7, or 30- to the end.")
]
Unasserted = Annotated[
    bool, Option("--unasserted", help="Count negated, hypothetical and questioned events too.")
]
MinWeight = Annotated[
    int, Option("--min-weight", min=1, metavar="N", help="Only edges with at least this many events.")
]
Network = Annotated[
    str | None, Option("--network", metavar="|".join(NETWORKS), help="What links two characters.")
]
Top = Annotated[
    int | None, Option("--top", min=1, metavar="N", help="Only the most mentioned characters of each cast.")
]


def chapter_range(text: str | None) -> tuple[int, int] | None:
    """The first and last chapter of a range.

    >>> chapter_range("3-7"), chapter_range("5"), chapter_range("-2")
    ((3, 7), (5, 5), (1, 2))
    """
    if text is None:
        return None
    if match := re.fullmatch(r"\s*(\d*)\s*([-–]?)\s*(\d*)\s*", text):
        first = int(match[1] or 1)
        last = int(match[3] or (sys.maxsize if match[2] else first))
        if (match[1] or match[3]) and 1 <= first <= last:
            return first, last
    raise BadParameter(f"{text!r} is not a range of chapters such as 3-7", param_hint="--chapters")


def edge_filter(
    grain: str,
    verbs: list[str] | None,
    labels: list[str] | None,
    supersenses: list[str] | None,
    chapters: str | None,
    unasserted: bool,
    min_weight: int,
    network: str | None = None,
) -> EdgeFilter:
    return EdgeFilter(
        grain,
        tuple(verbs or ()),
        tuple(labels or ()),
        tuple(supersenses or ()),
        chapter_range(chapters),
        not unasserted,
        min_weight,
        network,
    )
