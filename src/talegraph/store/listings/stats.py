"""A library's measures, with the tables of the edge-labelling paper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike

from talegraph.labels.paper.funnel import STEPS, FunnelStep, funnel
from talegraph.labels.paper.groups import SentenceGroup, group_sentences
from talegraph.labels.paper.verb_table import LabelRow, SupersenseRow, verbs_by_label, verbs_by_supersense
from talegraph.records.edges import EdgeFilter
from talegraph.records.events import Relation
from talegraph.records.story.network import Measures
from talegraph.store.listings.network import list_measures
from talegraph.store.parts import pack, unpack
from talegraph.store.queries import Store

_SAVED_AS = "funnel/1"


@dataclass(frozen=True, slots=True)
class Stats:
    networks: list[Measures]
    funnel: list[FunnelStep]  # the paper's Table 1, always of whole documents
    supersenses: list[SupersenseRow]  # these two are its Table 2
    labels: list[LabelRow]
    groups: list[SentenceGroup]


def stats_of(
    store: Store,
    ids: Sequence[str],
    edge_filter: EdgeFilter,
    groups: int,
    model: str | PathLike[str] | None,
    top: int | None = None,
) -> Stats:
    grouped = (
        group_sentences(store.analyses(ids), groups, edge_filter=edge_filter, model=model) if groups else []
    )
    networks, steps = list_measures(store, ids, edge_filter, top), _funnel(store, ids)
    relations = _named_relations(store, ids, edge_filter)
    return Stats(networks, steps, verbs_by_supersense(relations), verbs_by_label(relations), grouped)


def _named_relations(store: Store, ids: Sequence[str], edge_filter: EdgeFilter) -> list[Relation]:
    """With names for ids, since the tables join documents."""
    with store.reading():
        members = store.members(ids)
        relations = [(id_, r) for id_ in ids for r in store.relations(id_) if edge_filter.keeps(r)]
    names = {(document, member.id): member.name for member in members for document in member.documents}
    return [replace(r, source=names[id_, r.source], target=names[id_, r.target]) for id_, r in relations]


def _funnel(store: Store, ids: Sequence[str]) -> list[FunnelStep]:
    """Each document is counted once, on first need."""
    saved = store.derived_each(_SAVED_AS, lambda analysis: pack(funnel([analysis])), ids=ids)
    tables = [unpack(blob, list[FunnelStep]) for _, blob in saved]
    return [
        FunnelStep(
            name, sum(table[row].before for table in tables), sum(table[row].after for table in tables)
        )
        for row, name in enumerate(STEPS)
    ]
