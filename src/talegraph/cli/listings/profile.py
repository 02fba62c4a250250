"""The command that describes one character."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import talegraph
from talegraph.cli import options
from talegraph.cli.listings.plot import print_events, ties_of
from talegraph.cli.listings.so_far import so_far
from talegraph.cli.listings.story import print_passage, print_relationships, word_list
from talegraph.cli.output import (
    count,
    excerpt,
    place,
    print_heading,
    print_json,
    print_line,
    print_text,
    within_limits,
)
from talegraph.english.story.bible_wording import DESCRIPTION_HEADINGS, chapter_runs
from talegraph.records.edges import EdgeFilter

if TYPE_CHECKING:
    from talegraph.library import Library
    from talegraph.records.story.network import Centrality, Citation, Profile

_SHOWN, _RELATIONSHIPS, _PHRASES_CITED, _PLACES = 15, 8, 3, 4
_EVIDENCE_WIDTH = 200


def profile(
    path: options.LibraryPath,
    name: Annotated[str, Argument(metavar="NAME", help="A character, by any alias.")],
    chapters: options.Chapters = None,
    unasserted: options.Unasserted = False,
    document: options.DocumentName = None,
    evidence: Annotated[
        int | None,
        Option("--evidence", "-e", min=0, metavar="N", help="Show a sentence for the first N of each list."),
    ] = None,
    limit: options.TableLimit = None,
    as_json: options.Json = False,
) -> None:
    """Show a character's entry in the story bible.

    It has how they are described, their ties, first and last appearance, scenes and main events; then what
    they do and undergo, their place in the network and their closest relationships. With --chapters,
    nothing from later in the book is given away.
    """
    whole = talegraph.open(path)
    chosen = EdgeFilter(chapters=options.chapter_range(chapters), asserted_only=not unasserted)
    filters = asdict(chosen)
    found = whole.profile(name, document, **filters)
    library, document = so_far(whole, document, chosen.chapters)
    standing = None
    if found.aliases:  # or the name comes only later
        member = library.character(found.id if chosen.chapters else name, document)
        document = document if library.series else member.documents[0]
        network = library.measures(document, **filters)[0]
        standing = next((each for each in network.characters if each.id == member.id), None)
    if as_json:
        print_json(within_limits(asdict(found), limit, evidence) | {"standing": standing})
        return
    limit, evidence = _SHOWN if limit is None else limit, evidence or 0
    if not found.aliases:
        print_text(f"{found.name} is not mentioned in these chapters.")
        return
    _print_counts(found, standing)
    ids = library.document_ids(document)
    _print_entry(found, limit, evidence, several_documents=len(ids) > 1)
    _print_presence(found, library, ids, chosen)
    for title, tallies in ("Does", found.does), ("Undergoes", found.undergoes):
        if tallies:
            print_heading(title)
            print_text(word_list(tallies[: limit or None]), indent=2)
            for tally in tallies[:evidence]:
                print_passage(tally.evidence[0], tally.word, with_document=len(ids) > 1)
    if pairs := library.relationships(found.name, document=document, **filters):
        print_relationships(pairs, _RELATIONSHIPS if limit else 0, "Relationships")


def _print_entry(found: Profile, limit: int, evidence: int, *, several_documents: bool) -> None:
    for kind, heading in DESCRIPTION_HEADINGS.items():
        if own := [each for each in found.descriptions if each.kind == kind]:
            print_heading(heading)
            cited = max(evidence, _PHRASES_CITED)
            for each in own[: limit or None][:cited]:
                said = f"  says {each.speaker or 'someone'}" * each.spoken
                print_line((each.phrase, "cyan"), (said, "dim"), indent=2)
                _print_sentence(each.evidence[0], several_documents)
            if rest := own[: limit or None][cited:]:
                print_text(
                    "; ".join(f"“{each.phrase}”" if each.spoken else each.phrase for each in rest), indent=2
                )
    if found.ties:
        print_heading("Ties")
        print_text(ties_of(found.id, found.ties[: limit or None]), indent=2)
    if found.plot:
        print_heading("Main events")
        main = sorted(found.plot, key=lambda event: -event.importance)[: limit or None]
        events = [event for event in found.plot if event in main]
        print_events(events, _EVIDENCE_WIDTH * bool(evidence), several_documents=several_documents, indent=2)
    if found.first_mention:
        print_heading("Appearances")
        _print_appearances(found, several_documents)


def _print_appearances(found: Profile, several_documents: bool) -> None:
    seen = {
        "First mentioned": found.first_mention != found.first_appearance and found.first_mention,
        "First appears": found.first_appearance,
        "Last appears": found.last_appearance,
    }
    for what, citation in seen.items():
        if citation:
            print_text(what, indent=2)
            _print_sentence(citation, several_documents)
    chapters = "" if several_documents else chapter_runs(scene.chapter for scene in found.scenes)
    visits = Counter(scene.place for scene in found.scenes if scene.place)
    places = [f"{name} ({times})" for name, times in visits.most_common(_PLACES) if times > 1]
    print_text(
        f"Present in {count(len(found.scenes), 'scene')}"
        + f", in {chapters}" * bool(chapters)
        + f". Places: {', '.join(places)}" * bool(places)
        + ".",
        indent=2,
    )


def _print_sentence(citation: Citation, several_documents: bool) -> None:
    where = place(
        citation.document if several_documents else None, citation.chapter, citation.chapter_title, None
    )
    start = citation.text.rfind(" ", 0, max(0, citation.text.find(citation.word) - _EVIDENCE_WIDTH // 2)) + 1
    text = "…" * bool(start) + excerpt(citation.text[start:], _EVIDENCE_WIDTH)
    print_line((text, ""), (f" ({', '.join(where)})" * bool(where), "dim"), indent=6)


def _print_counts(found: Profile, standing: Centrality | None) -> None:
    aliases = ", ".join(alias for alias in found.aliases if alias != found.name)
    print_line((found.name, "bold"), (f"  also {aliases}" if aliases else "", "dim"))
    print_text(
        f"Mentioned {count(found.mentions, 'time')}. Speaks {count(found.words, 'word')} in "
        f"{count(found.quotes, 'quotation')}, {found.share_of_speech:.0%} of the dialogue."
    )
    if standing:
        print_text(
            f"Degree {standing.degree}, betweenness {standing.betweenness:.3f}, "
            f"eigenvector {standing.eigenvector:.3f}, community {standing.community}."
        )


def _print_presence(found: Profile, library: Library, ids: Sequence[str], chosen: EdgeFilter) -> None:
    from talegraph.cli.timeline import chapters_in, print_axis, print_strip

    chapters = chapters_in(library, ids, chosen)
    if len(chapters) > 1:
        print()
        print_strip("mentions", (((c.document, c.chapter), c.mentions) for c in found.chapters), chapters)
        print_strip("words spoken", (((c.document, c.chapter), c.words) for c in found.chapters), chapters)
        print_axis(chapters)


COMMANDS = [profile]
