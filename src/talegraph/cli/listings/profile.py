"""The command that describes one character."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import talegraph
from talegraph.cli import options
from talegraph.cli.listings.plot import print_events, ties_of
from talegraph.cli.listings.story import print_passage, print_relationships, word_list
from talegraph.cli.output import count, print_heading, print_json, print_line, print_text
from talegraph.records.edges import EdgeFilter

if TYPE_CHECKING:
    from talegraph.library import Library
    from talegraph.records.story.network import Centrality, Profile

_RELATIONSHIPS = 8
_EVIDENCE_WIDTH = 220


def profile(
    path: options.LibraryPath,
    name: Annotated[str, Argument(metavar="NAME", help="A character, by any alias.")],
    chapters: options.Chapters = None,
    unasserted: options.Unasserted = False,
    document: options.DocumentName = None,
    evidence: Annotated[
        int,
        Option("--evidence", "-e", min=0, metavar="N", help="Show a sentence for the first N of each list."),
    ] = 0,
    limit: options.Limit = 15,
    as_json: options.Json = False,
) -> None:
    """Show who a character is, and what they do.

    Their ties and main events come first. It also gives what is done to them, how they are described, how
    much they speak, their place in the network and their closest relationships.
    """
    library = talegraph.open(path)
    member = library.character(name, document)
    if not library.series:
        document = member.documents[0]
    ids = library.document_ids(document)
    chosen = EdgeFilter(chapters=options.chapter_range(chapters), asserted_only=not unasserted)
    filters = asdict(chosen)
    found = library.profile(name, document, **filters)
    network = library.measures(document, **filters)[0]
    standing = next((each for each in network.characters if each.id == member.id), None)
    ties = library.ties(member.id, document=document)
    events = library.plot(
        member.id, document=document, chapters=chosen.chapters, limit=None if as_json else limit
    )
    if as_json:
        print_json(asdict(found) | {"standing": standing, "ties": ties, "plot": events})
        return
    _print_counts(found, standing)
    if ties:
        print_heading("Ties")
        print_text(ties_of(member.id, ties[: limit or None]), indent=2)
    if events:
        print_heading("Main events")
        print_events(events, _EVIDENCE_WIDTH * bool(evidence), several_documents=len(ids) > 1, indent=2)
    _print_presence(found, library, ids, chosen)
    for title, tallies in (
        ("Does", found.does),
        ("Undergoes", found.undergoes),
        ("Is described as", found.described_as),
    ):
        if tallies:
            print_heading(title)
            print_text(word_list(tallies[: limit or None]), indent=2)
            for tally in tallies[:evidence]:
                print_passage(tally.evidence[0], tally.word, with_document=len(ids) > 1)
    if pairs := library.relationships(member.name, document=document, **filters):
        print_relationships(pairs, _RELATIONSHIPS if limit else 0, "Relationships")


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
