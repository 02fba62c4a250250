"""Comparing a library's documents, from the tallies that were saved with them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from talegraph.comparison.comparing import compare
from talegraph.comparison.groups import group_by
from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.records.corpus.comparison import Comparison, Tallies
from talegraph.records.corpus.metadata import column_name
from talegraph.records.edges import EdgeFilter
from talegraph.records.versions import cited
from talegraph.store.metadata import column_of, metadata_of
from talegraph.store.parts import pack, unpack
from talegraph.store.queries import Store

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis

PRONOUNS = "pronouns"

_TALLIES = "tallies/1"  # of a document that has been revised since it was built


def comparison_of(
    store: Store, document: str | None, by: Sequence[str], top: int | None, network: str
) -> Comparison:
    """`by` holds a column, "pronouns", or both."""
    EdgeFilter(network=network)
    names = list(dict.fromkeys(map(column_name, by)))
    columns = [name for name in names if name != PRONOUNS]
    column, others = next(iter(columns), None), columns[1:]
    if others:
        raise TalegraphError(
            f"compare by one column at a time; `document='{others[0]}=…'` holds another still"
        )
    if top is not None and top < 2:
        raise TalegraphError("a network needs a cast of two or more, so `top=` must be at least 2")
    query = "SELECT id, data FROM documents JOIN tallies ON document = id"
    with store.reading() as db:
        if not (ids := store.find_documents(document)):
            raise UnknownNameError(f"{store.path.name} has no documents")
        grouping = group_by(ids, column, column_of(metadata_of(store), column, PRONOUNS) if column else {})
        wanted = {id_ for members in grouping.groups.values() for id_ in members}
        rows = [row for row in db.execute(query) if row[0] in wanted]
        revised = sorted(wanted.difference(id_ for id_, _ in rows))
        rows += store.derived_each(_TALLIES, _tallied, ids=revised)
        made_by = cited(store.versions(id_) for id_, _ in rows)
    tallies = {id_: unpack(data, Tallies) for id_, data in rows}
    by_pronouns = PRONOUNS in names or not column
    found = compare(tallies, grouping, column, by_pronouns=by_pronouns, network=network, top=top)
    return replace(found, generator=made_by)


def _tallied(analysis: "Analysis") -> bytes:
    from talegraph.comparison.tallying import tally

    return pack(tally(analysis))
