"""The commands that tell relationships: a table of many, or the story of one on a screen."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import talegraph
from talegraph.cli import options
from talegraph.cli.listings.plot import print_events
from talegraph.cli.output import (
    chapter_name,
    console,
    count,
    excerpt,
    print_json,
    print_line,
    print_more,
    print_table,
    print_text,
    with_evidence,
)
from talegraph.records.cast import SURE, model_in
from talegraph.records.edges import READABLE_LENGTH, EdgeFilter

if TYPE_CHECKING:
    from talegraph.library import Library
    from talegraph.records.story.network import Citation, Relationship, Side, Tally, Tie

_STORIES = 3  # when several documents have a pair of these names
_SLIGHT = 3  # contacts, which are too few to show a category
_TURNS = 2
_TIES = 2
_EVENTS = 6
_DEEDS = 8
_MOMENTS = 2
_ROWS = 20
_STRONG = 0.5  # the warmth of a sign that is worth showing
_LONGEST_LINE, _LOST_IN_WRAPPING, _SHORTEST_EXCERPT = 110, 30, 40  # characters
_BASES = {
    "stated": "as the text states",
    "address": "going by how they address each other",
    "reference": "going by how the text refers to them",
    "event": "going by what the text tells",
    "inferred": "going by their names and other ties",
}


def relationships(
    path: options.LibraryPath,
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="NAME...", help="One character's relationships, or those among the characters named."
        ),
    ] = None,
    chapters: options.Chapters = None,
    document: options.DocumentName = None,
    limit: options.TableLimit = None,
    evidence: Annotated[
        int | None,
        Option("--evidence", "-e", min=0, metavar="N", help="With --json, the most sentences for a finding."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List pairs of characters with their ties and warmth.

    Warmth runs from -1 (hostile) to 1. For the story of one pair, run: talegraph edges LIBRARY NAME NAME
    """
    library = talegraph.open(path)
    found = library.relationships(*names or (), document=document, chapters=options.chapter_range(chapters))
    if as_json:
        shown = found[: limit or None]
        print_json(shown if evidence is None else with_evidence(shown, evidence))
    elif found:
        print_relationships(found, _ROWS if limit is None else limit)
    else:
        print_text("No relationships were found.")


def print_relationships(found: Sequence[Relationship], limit: int, title: str | None = None) -> None:
    shown = found[: limit or None]
    several = len({pair.documents for pair in found}) > 1
    columns = ["Character", "And", "Tie", "Category", "Contacts", "Warmth →", "← Warmth"]
    rows = (
        [
            *pair.documents[:several],
            *pair.names,
            ", ".join(_roles(tie, pair) for tie in pair.ties[:_TIES]),
            pair.category if pair.ties or pair.weight > _SLIGHT else "",
            pair.weight,
            *map(_feeling, pair.sides),
        ]
        for pair in shown
    )
    print_table(["Document"] * several + columns, rows, title=title)
    if givers := sorted({tie.basis for pair in shown for tie in pair.ties[:_TIES] if model_in(tie.basis)}):
        print_text(f"* {'; '.join(givers)}", "dim")
    print_more(len(found) - len(shown), "relationship")


def _roles(tie: Tie, pair: Relationship) -> str:
    """Both roles, in the order of the names."""
    roles = (tie.role, tie.converse) if tie.source == pair.ids[0] else (tie.converse, tie.role)
    return " / ".join(dict.fromkeys(roles)) + "*" * bool(model_in(tie.basis))


def print_stories(library: Library, names: Sequence[str], document: str | None, chosen: EdgeFilter) -> bool:
    """Tell the relationship between two characters, if they have one."""
    from talegraph.cli.timeline import chapters_in, print_timeline

    found = library.relationships(*names, document=document, **asdict(chosen))
    several = len(library.document_ids()) > 1
    for pair in found[:_STORIES]:
        if pair is not found[0]:
            print()
        _print_summary(pair, several and len(pair.documents) == 1)
        book = None if library.series else pair.documents[0]
        if events := library.plot(*pair.ids, document=book, chapters=chosen.chapters, limit=_EVENTS):
            print()
            print_events(events, _room(), several_documents=len(pair.documents) > 1)
        print_timeline(pair, chapters_in(library, pair.documents, chosen))
        for side, names in zip(pair.sides, (pair.names, pair.names[::-1])):
            if side.events or side.speeches or side.signs:
                _print_side(side, names, len(pair.documents) > 1)
    print_more(len(found[_STORIES:]), "such pair")
    return bool(found)


def _print_summary(pair: Relationship, with_document: bool) -> None:
    facts = [pair.category, f"together in {count(pair.together, 'paragraph')}"]
    if with_document:
        facts.append(pair.documents[0])
    print_line((" and ".join(pair.names), "bold"), (f"  {', '.join(facts)}", ""))
    for tie in pair.ties[:_TIES]:
        _print_tie(tie, dict(zip(pair.ids, pair.names)), len(pair.documents) > 1)


def _print_tie(tie: Tie, names: Mapping[str, str], with_document: bool) -> None:
    sentence = f"{names[tie.source]} {'was' if tie.until else 'is'} {names[tie.target]}'s {tie.role}"
    doubt = f" ({tie.confidence:.0%} sure)" if tie.confidence < SURE else ""
    print_line((sentence, "cyan"), (f", {_BASES.get(tie.basis) or 'going by ' + tie.basis}{doubt}", "dim"))
    print_passage(tie.evidence[0], with_document=with_document)
    for label, passage in ("begins", tie.since), ("ends", tie.until):
        if passage and passage.text != tie.evidence[0].text:
            print_passage(passage, label, with_document=with_document)


def _feeling(side: Side) -> str:
    return "" if side.warmth is None else f"{side.warmth:+.2f} {side.tone}"


def _print_side(side: Side, names: Sequence[str], with_document: bool) -> None:
    facts = [_feeling(side), count(side.events, "event"), count(side.speeches, "quotation")]
    print()
    print_line((" → ".join(names), "bold"), (f"  {', '.join(filter(None, facts))}", ""))
    if side.deeds:
        print_text(excerpt(word_list(side.deeds[:_DEEDS]), console().width - 2), "cyan", indent=2)
    for label, passage in _moments(side):
        print_passage(passage, label, with_document=with_document)


def _moments(side: Side) -> list[tuple[str, Citation]]:
    """The sharpest turning points, with the coldest and the warmest sign, in the order of the story.

    Failing those, the commonest deeds, or else a faint sign.
    """
    turns = sorted(side.turning_points, key=lambda point: -abs(point.after - point.before))[:_TURNS]
    labels = {point.evidence: f"turns {point.before:+.2f} → {point.after:+.2f}" for point in turns}
    for label, direction in ("coldest", -1), ("warmest", 1):
        signs = [
            sign for sign in side.signs if sign.warmth * direction > _STRONG and sign.evidence not in labels
        ]
        if signs:
            signs.sort(key=lambda sign: abs(len(sign.evidence.text) - READABLE_LENGTH))
            best = max(signs, key=lambda sign: sign.warmth * direction)
            labels[best.evidence] = label
    order = [sign.evidence for sign in side.signs]
    moments = [(labels[passage], passage) for passage in sorted(labels, key=order.index)]
    deeds = [(deed.word, deed.evidence[0]) for deed in side.deeds[:_MOMENTS]]
    return moments or deeds or [(sign.evidence.word, sign.evidence) for sign in side.signs[:1]]


def word_list(tallies: Sequence[Tally]) -> str:
    return ", ".join(f"{tally.word} {tally.count}" if tally.count > 1 else tally.word for tally in tallies)


def print_passage(passage: Citation, label: str = "", *, with_document: bool = False) -> None:
    """The place, then the part of the sentence around its word, in two lines at most."""
    chapter = chapter_name(passage.chapter_title, passage.chapter) if passage.chapter else ""
    if chapter and not chapter.startswith("Chapter"):
        chapter += f" [{passage.chapter}]"  # as the strips and --chapters count
    place = ", ".join(filter(None, (passage.document if with_document else "", chapter, label)))
    room = _room(len(place))
    print_line(
        (f"{place}: " if place else "", "dim"), (_around(passage.text, passage.word, room), ""), indent=2
    )


def _room(taken: int = 0) -> int:
    """What is left of two lines."""
    return max(_SHORTEST_EXCERPT, 2 * min(console().width, _LONGEST_LINE) - _LOST_IN_WRAPPING - taken)


def _around(text: str, word: str, width: int) -> str:
    """
    >>> _around("It was late, and the wind had risen, when at last she forgave him.", "forgave", 30)
    '…when at last she forgave him.'
    """
    text = re.sub(r"\b_|_\b", "", text)  # italics may begin before the sentence
    position = text.lower().find(word.removeprefix("not "))
    start = min(position - width // 2, len(text) - width)
    return excerpt(text if start <= 0 else f"…{text[text.find(' ', start - 1) + 1 :]}", width)


COMMANDS = [relationships]
