"""A marked sample: its accuracy, and the corrections that its marks amount to."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from os import PathLike
from typing import NamedTuple

from talegraph.english.publishing.marks import NOBODY, UNSURE, yes_or_no
from talegraph.errors import SourceError
from talegraph.pipeline.audit.sampling import (
    KINDS,
    Draw,
    Finding,
    document_code,
    findings,
    kind_named,
    passages_of,
    state_of,
)
from talegraph.records.cast import Correction
from talegraph.records.corrections import CorrectionReport
from talegraph.sources.formats.delimited import Row, read_table
from talegraph.store import Store

_Z = 1.959964  # for 95%
_NEEDED = "kind", "right", "item", "sample"


@dataclass(frozen=True, slots=True)
class Accuracy:
    kind: str  # speaker, reference, edge, tie or plot
    population: int
    drawn: int
    marked: int
    right: int
    accuracy: float
    low: float  # the 95% Wilson interval
    high: float


@dataclass(frozen=True, slots=True)
class Audit:
    """The figures are those of the library as it was when the sample was drawn."""

    figures: tuple[Accuracy, ...]
    methods: str  # a sentence for a paper
    changed: int  # how many of the sample's findings the library no longer has
    notes: tuple[str, ...]
    saved: CorrectionReport | None = None


class _Mark(NamedTuple):
    line: int
    kind: str
    right: bool | None
    should_be: str
    draw: Draw


def wilson(right: int, marked: int) -> tuple[float, float]:
    """
    >>> [round(bound, 3) for bound in wilson(45, 50)]
    [0.786, 0.957]
    """
    centre, spread = right + _Z**2 / 2, _Z * sqrt(right * (marked - right) / marked + _Z**2 / 4)
    return max(0, (centre - spread) / (marked + _Z**2)), min(1, (centre + spread) / (marked + _Z**2))


def audit(store: Store, path: str | PathLike[str], *, save: bool = False) -> Audit:
    marks = _read(path)
    draws = {mark.kind: mark.draw for mark in marks.values()}
    figures = tuple(_figures(marks, draws))
    if not figures:
        raise SourceError(f"{path}: no row is marked yet; write yes or no in the column 'right'")
    with store.writing() if save else store.reading():
        codes = {item[: len(document_code(""))] for item in marks}
        ids = [id_ for id_ in store.ids() if document_code(id_) in codes]
        standing = {each.item: each for id_ in ids for each in findings(store, id_) if each.item in marks}
        changed = len(marks) - len(standing)
        notes = (*_gaps(figures, draws), *_since(store, ids, list(draws.values()), changed))
        saved = _save(store, path, marks, standing) if save else None
    return Audit(figures, _methods(figures, draws), changed, notes, saved)


def _read(path: str | PathLike[str]) -> dict[str, _Mark]:
    """By item. A row that is there twice counts once."""
    marks: dict[str, _Mark] = {}
    firsts: dict[str, _Mark] = {}
    counts: dict[str, int] = defaultdict(int)
    for row in read_table(path, _NEEDED):
        if missing := [column for column in _NEEDED if column not in row.cells]:
            raise SourceError(f"{path}: it has no column {missing[0]!r}, which talegraph audit wrote")
        if not (row.cells["item"] or row.cells["sample"] or kind_named(row.cells["kind"])):
            continue  # a total, or a note
        item, mark = row.cells["item"].lower(), _mark(path, row)
        where, first = f"{path}: line {row.line}", firsts.setdefault(mark.kind, mark)
        if not re.fullmatch(r"x[0-9a-f]{16}", item):
            raise SourceError(f"{where}: 'item' has been changed or emptied; put it back as it was")
        if mark.draw != first.draw:
            raise SourceError(f"{where} is from another sample than line {first.line}; give one at a time")
        earlier = marks.get(item)
        if earlier and None not in (earlier.right, mark.right) and earlier[1:] != mark[1:]:
            raise SourceError(f"{where} repeats line {earlier.line} with another mark; keep one")
        counts[mark.kind] += earlier is None
        if counts[mark.kind] > mark.draw.drawn:
            raise SourceError(f"{where}: only {mark.draw.drawn} rows of this kind were drawn")
        marks[item] = mark if earlier is None or earlier.right is None else earlier
    return marks


def _mark(path: str | PathLike[str], row: Row) -> _Mark:
    where, written, better = f"{path}: line {row.line}", row.cells["right"], row.cells.get("should be", "")
    kind, draw, right = kind_named(row.cells["kind"]), Draw.parse(row.cells["sample"]), yes_or_no(written)
    if kind is None or draw is None:
        column = "kind" if kind is None else "sample"
        raise SourceError(f"{where}: {column!r} has been changed or emptied; put it back as it was")
    if right is None and written and written.casefold() not in UNSURE:
        raise SourceError(f"{where}: 'right' is {written!r}; write yes or no, or ? if you cannot tell")
    better = "" if better.casefold() in UNSURE - NOBODY else " ".join(better.split())
    if right and better:
        raise SourceError(
            f"{where}: it is marked right, yet 'should be' is {better!r}; put notes in a new column"
        )
    return _Mark(row.line, kind, False if better and not written else right, better, draw)


def _figures(marks: Mapping[str, _Mark], draws: Mapping[str, Draw]) -> Iterator[Accuracy]:
    for kind in KINDS:
        if given := [mark.right for mark in marks.values() if mark.kind == kind and mark.right is not None]:
            right, marked, draw = sum(given), len(given), draws[kind]
            yield Accuracy(
                kind, draw.population, draw.drawn, marked, right, right / marked, *wilson(right, marked)
            )


def _methods(figures: Sequence[Accuracy], draws: Mapping[str, Draw]) -> str:
    draw = draws[figures[0].kind]
    *first, last = (
        f"{each.right} of {each.marked} {KINDS[each.kind][1]} ({each.accuracy:.0%}, CI {each.low:.0%} to "
        f"{each.high:.0%}; drawn from {each.population:,})"
        for each in figures
    )
    texts = "the text" if draw.documents == 1 else f"{draw.documents:,} texts"
    made = f" and made {draw.corrections:,} correction{'s' * (draw.corrections > 1)}" * bool(draw.corrections)
    return (
        f"We analysed {texts} with talegraph {draw.version}{made}; in simple random samples of the output "
        f"(seed {draw.seed}), checked against the source, we judged correct {', '.join(first)}"
        f"{' and ' * bool(first)}{last}, with 95% Wilson intervals."
    )


def _gaps(figures: Sequence[Accuracy], draws: Mapping[str, Draw]) -> Iterator[str]:
    marked = {each.kind: each.marked for each in figures}
    left = {kind: draw.drawn - marked.get(kind, 0) for kind, draw in draws.items()}
    if short := [f"{left[k]} of {draws[k].drawn} {KINDS[k][0]}" for k in KINDS if left.get(k)]:
        yield f"Not marked, and left out: {', '.join(short)}. Leaving out hard rows flatters the figures."


def _since(store: Store, ids: Sequence[str], draws: Sequence[Draw], changed: int) -> Iterator[str]:
    """A sample was drawn from one document, or from all."""
    draw = draws[0]
    texts, state = state_of(store, ids if draw.documents == 1 else store.ids())
    if all((each.texts, each.state) == (texts, state) for each in draws):
        return
    what = (
        "was corrected or redone" if texts == draw.texts else "has had its texts changed, or is another one,"
    )
    yield (
        f"The library {what} after this sample was drawn, and no longer has {changed} of its findings. The "
        "figures are those of the library as it was then. To measure it as it is, draw a new sample."
    )


def _save(
    store: Store, path: str | PathLike[str], marks: Mapping[str, _Mark], standing: Mapping[str, Finding]
) -> CorrectionReport:
    """Those that are wrong and still stand, so saving twice changes nothing."""
    from talegraph.pipeline.corrections.saving import correct

    lines = {
        correction: mark.line
        for item, mark in sorted(marks.items())
        if mark.right is False and item in standing
        for correction in _corrections(store, standing[item], mark.should_be)
    }
    report = correct(store, list(lines), None, skip_faulty=True)
    for correction, why in report.refused:
        raise SourceError(f"{path}: line {lines[correction]}: {why}")
    return report


def _corrections(store: Store, finding: Finding, better: str) -> Iterator[Correction]:
    wrong, position = finding.rejection, passages_of(store, finding)[0][0]
    better = "" if better.casefold() in NOBODY else better
    if finding.kind in ("speaker", "reference"):
        yield replace(wrong, names=tuple(filter(None, re.split(r"\s*[;&]\s*", better))))
    elif finding.kind == "edge":
        yield replace(
            wrong, action="edge" if better else "no-edge", position=position, value=better or wrong.value
        )
    else:
        yield wrong
        if better and finding.kind == "tie":
            yield replace(wrong, action="add-tie", value=better)
        elif better:
            yield replace(wrong, action="plot", value=better, position=position)
