"""The command that gives the network's measures and the reports of the edge-labelling paper."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import talegraph
from talegraph.cli import options
from talegraph.cli.output import (
    count,
    excerpt,
    print_heading,
    print_json,
    print_more,
    print_table,
    print_text,
)

if TYPE_CHECKING:
    from talegraph.labels.paper.groups import SentenceGroup
    from talegraph.labels.paper.verb_table import LabelRow, SupersenseRow
    from talegraph.records.story.network import Measures

_ROWS = 12
_VERBS = 6
_MEMBERS = 6
_TRIPLETS = 2
_SENTENCE_WIDTH = 160


def stats(
    path: options.LibraryPath,
    groups: Annotated[
        int,
        Option(
            min=0, metavar="K", help="Also group the sentences by K-means (the paper has 50). Needs SBERT."
        ),
    ] = 0,
    model: Annotated[Path | None, Option(metavar="FOLDER", help="A copy of SBERT, for --groups.")] = None,
    network: options.Network = None,
    top: options.Top = None,
    verbs: options.Verbs = None,
    labels: options.Labels = None,
    supersenses: options.Supersenses = None,
    chapters: options.Chapters = None,
    unasserted: options.Unasserted = False,
    min_weight: options.MinWeight = 1,
    document: options.DocumentName = None,
    limit: options.TableLimit = None,
    as_json: options.Json = False,
) -> None:
    """Give centralities, communities and tables of labels.

    The network is that of contacts, unless --network names another. The funnel and the tables of verbs are
    Tables 1 and 2 of the edge-labelling paper; they count the whole cast, and the funnel whole documents.
    """
    chosen = options.edge_filter(
        "label", verbs, labels, supersenses, chapters, unasserted, min_weight, network
    )
    found = talegraph.open(path).stats(document, top=top, groups=groups, model=model, **asdict(chosen))
    networks = found.networks
    if as_json:
        rows = slice(limit or None)
        networks = [replace(each, characters=each.characters[rows]) for each in networks]
        print_json(replace(found, networks=networks, labels=found.labels[rows]))
        return
    limit = _ROWS if limit is None else limit
    if len(networks) == 1:
        _print_network(networks[0], network or "contacts", limit)
    else:
        _print_networks(networks, limit)
    print_table(
        ["Step", "Before coreference", "After"],
        ((step.name, step.before, step.after) for step in found.funnel),
        title="Sentences that pass each filter (Table 1)",
    )
    _print_verbs(found.supersenses, found.labels, limit)
    _print_groups(found.groups)


def _print_network(network: Measures, kind: str, limit: int) -> None:
    people = network.characters
    print_text(f"{count(len(people), 'character')} and {count(network.links, 'link')} of {kind}", "bold")
    print_text(
        f"Density {network.density:.3f}, clustering {network.clustering:.3f}, "
        f"modularity {network.modularity:.3f}, {count(network.components, 'component')}."
    )
    if not network.links:
        return
    shown = people[: limit or None]
    print_table(
        ["Character", "Degree", "Strength", "Betweenness", "Eigenvector", "Community"],
        ((s.name, s.degree, s.strength, s.betweenness, s.eigenvector, s.community) for s in shown),
        title="Centrality",
    )
    print_more(len(people) - len(shown), "character")
    members = defaultdict(list)
    for standing in people:
        if standing.degree:
            members[standing.community].append(standing.name)
    rows = [(number, len(names), _first(names, _MEMBERS)) for number, names in sorted(members.items())]
    print_table(["Community", "Size", "Members"], rows[: limit or None], title="Communities")
    print_more(len(rows) - len(rows[: limit or None]), "row")


def _print_networks(networks: Sequence[Measures], limit: int) -> None:
    shown = networks[: limit or None]
    rows = (
        (
            n.documents[0],
            len(n.characters),
            n.links,
            n.density,
            n.modularity,
            _first([s.name for s in n.characters], 2),
        )
        for n in shown
    )
    print_table(["Document", "Characters", "Links", "Density", "Modularity", "Most central"], rows)
    print_more(len(networks) - len(shown), "document")
    print_text("--document gives one network's centralities and communities.", "dim")


def _print_verbs(by_supersense: Sequence[SupersenseRow], by_label: Sequence[LabelRow], limit: int) -> None:
    if not by_label:
        print_heading("No edges were found.")
        return
    print_table(
        ["Supersense", "Edges", "Verbs"],
        ((row.supersense, row.edges, _verbs(row.verbs)) for row in by_supersense),
        title="Verbs by supersense (Table 2)",
    )
    shown = by_label[: limit or None]
    rows = (
        (
            row.label,
            row.edges,
            _verbs(row.verbs),
            "\n".join(f"{a} → {b} {n}" for a, b, n in row.triplets[:_TRIPLETS]),
        )
        for row in shown
    )
    print_table(["Label", "Edges", "Verbs", "Commonest triplets"], rows, title="Labels (Table 2)")
    print_more(len(by_label) - len(shown), "label")


def _print_groups(groups: Sequence[SentenceGroup]) -> None:
    if groups:
        rows = ((group.size, group.verb, excerpt(group.sentence, _SENTENCE_WIDTH)) for group in groups)
        print_table(["Size", "Typical verb", "Typical sentence"], rows, title="Groups of sentences (K-means)")


def _verbs(verbs: Iterable[tuple[str, int]]) -> str:
    return _first([f"{verb} {times}" for verb, times in verbs], _VERBS)


def _first(words: Sequence[str], number: int) -> str:
    return ", ".join(words[:number]) + (", …" if len(words) > number else "")


COMMANDS = [stats]
