"""The command that lists who does what to whom."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Annotated

from typer import Argument, Option

import talegraph
from talegraph.cli import options
from talegraph.cli.hints import note_missing_chapters, note_namesakes
from talegraph.cli.listings.story import print_stories
from talegraph.cli.output import excerpt, place, print_cut_short, print_json, print_line, print_text
from talegraph.records.listings import Evidence, ListedEdge

_SHOWN = 20
_EVIDENCE_WIDTH = 220
_VERBS_SHOWN = 4


def edges(
    path: options.LibraryPath,
    names: Annotated[
        list[str] | None,
        Argument(metavar="NAME...", help="One character's edges, or those between the characters named."),
    ] = None,
    grain: options.Grain = "label",
    verbs: options.Verbs = None,
    labels: options.Labels = None,
    supersenses: options.Supersenses = None,
    chapters: options.Chapters = None,
    unasserted: options.Unasserted = False,
    min_weight: options.MinWeight = 1,
    document: options.DocumentName = None,
    evidence: Annotated[
        int | None,
        Option(
            "--evidence", "-e", min=0, metavar="N", help="Sentences for each edge: 1, or all with --json."
        ),
    ] = None,
    limit: options.TableLimit = None,
    as_json: options.Json = False,
) -> None:
    """List who does what to whom, with evidence.

    A character is found by any alias. Two names tell the story of that pair; add -n 0 for a plain list.
    Only events that the text asserts are counted, unless --unasserted is given.
    """
    library = talegraph.open(path)
    chosen = options.edge_filter(grain, verbs, labels, supersenses, chapters, unasserted, min_weight)
    filters = asdict(chosen)
    note_namesakes(library, document, *names or ())
    if as_json:
        found = library.edges(*names or (), document=document, limit=limit, **filters)
        print_json([replace(edge, evidence=edge.evidence[:evidence]) for edge in found])
        return
    evidence = 1 if evidence is None else evidence
    wants_list = verbs or labels or supersenses or limit is not None or evidence != 1
    if names and len(names) == 2 and not wants_list and print_stories(library, names, document, chosen):
        return
    limit = _SHOWN if limit is None else limit
    one_more = limit + 1 if limit else None
    found = library.edges(*names or (), document=document, limit=one_more, **filters)
    if not found:
        print_text("No edges were found.")
        note_missing_chapters(library, document, chosen.chapters)
    several_documents = len(library.document_ids(document)) > 1
    print_edges(found[: limit or None], evidence, several_documents=several_documents)
    if len(found) == one_more:
        print_cut_short()


def print_edges(found: Sequence[ListedEdge], sentences: int, *, several_documents: bool) -> None:
    width = max((len(str(edge.weight)) for edge in found), default=0)
    for edge in found:
        print_line(
            (f"{edge.weight:>{width}}× ", ""),
            (edge.source, "bold"),
            (f" —{edge.label}→ ", "cyan"),
            (edge.target, "bold"),
            (f"  {_details(edge)}", "dim"),
        )
        for evidence in edge.evidence[:sentences]:
            where = _place(evidence, several_documents)
            print_line((excerpt(evidence.text, _EVIDENCE_WIDTH), ""), (where, "dim"), indent=width + 4)


def _details(edge: ListedEdge) -> str:
    """What the label does not already say, as in "motion, lead.v.01: lead, take"."""
    kinds = ", ".join(kind for kind in (edge.supersense, edge.synset) if kind and kind != edge.label)
    verbs = "" if edge.verbs == (edge.label,) else ", ".join(edge.verbs[:_VERBS_SHOWN])
    if len(edge.verbs) > _VERBS_SHOWN:
        verbs += ", …"
    return ": ".join(filter(None, [kinds, verbs]))


def _place(evidence: Evidence, with_document: bool) -> str:
    document = evidence.document if with_document else None
    facts = place(document, evidence.chapter, evidence.chapter_title, evidence.speaker)
    if evidence.status != "asserted":
        facts.append(evidence.status)
    return f" ({', '.join(facts)})" if facts else ""


COMMANDS = [edges]
