"""From the words of one or more books to the people whom they name."""

from collections.abc import Sequence
from typing import NamedTuple

from talegraph.cast.aliases.evidence import gather_evidence
from talegraph.cast.aliases.forms import compare_names
from talegraph.cast.aliases.group_features import Comparison
from talegraph.cast.aliases.grouping import group_names
from talegraph.cast.aliases.people import AliasClusters
from talegraph.cast.aliases.series import part_given_names
from talegraph.cast.corrections.names import Pinned, apply_corrections, with_added_names
from talegraph.cast.names.mentions import NameMention
from talegraph.cast.names.personhood import personhood
from talegraph.cast.names.roles import find_roles
from talegraph.cast.names.spans import find_names
from talegraph.cast.names.usage import NamedBook, tabulate_names
from talegraph.cast.narrators.narration import Told, find_narration
from talegraph.cast.prose import Prose
from talegraph.cast.resolved_names import ResolvedNames, resolve_names
from talegraph.cast.scorers import Scorers, shipped
from talegraph.records.cast import Correction


class Clustered(NamedTuple):
    """The names in groups, before any correction moves them."""

    books: list[NamedBook]
    narration: list[list[Told]]
    clusters: AliasClusters
    scorers: Scorers

    def resolve(
        self, corrections: Sequence[Correction] = (), pinned: Sequence[Pinned] = ()
    ) -> list[ResolvedNames]:
        """A ResolvedNames for each book. They share one copy of the clusters."""
        clusters = self.clusters.copy()
        apply_corrections(clusters, corrections, pinned)
        return resolve_names(self.books, self.narration, clusters, self.scorers)


def cluster_names(
    books: Sequence[Prose],
    corrections: Sequence[Correction] = (),
    scorers: Scorers = shipped,
    pinned: Sequence[Pinned] = (),
) -> Clustered:
    """Of the corrections, only the names that they add count here."""
    found = part_given_names([find_mentions(prose, scorers) for prose in books])
    named = [
        NamedBook(prose, with_added_names(prose, mentions, corrections, pinned))
        for prose, mentions in zip(books, found)
    ]
    clusters = group_names(compare(named, scorers), scorers)
    return Clustered(named, find_narration(named, clusters, scorers), clusters, scorers)


def find_mentions(prose: Prose, scorers: Scorers) -> list[NameMention]:
    names = find_names(prose, scorers)
    return sorted(names + find_roles(prose, names))


def compare(books: list[NamedBook], scorers: Scorers) -> Comparison:
    table = tabulate_names(books)
    chances = personhood(books, table, scorers)
    evidence = gather_evidence(books, table, chances > 0.5)
    return Comparison(table, chances, evidence, compare_names(table, chances > 0.5, evidence))
