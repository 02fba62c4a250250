"""Table 1 of the edge-labelling paper for a library. Each document is counted once, on first need."""

from collections.abc import Sequence

from talegraph.labels.paper.funnel import STEPS, FunnelStep, funnel
from talegraph.store.parts import pack, unpack
from talegraph.store.queries import Store

_SAVED_AS = "funnel/1"


def funnel_of(store: Store, ids: Sequence[str]) -> list[FunnelStep]:
    saved = store.derived_each(_SAVED_AS, lambda analysis: pack(funnel([analysis])), ids=ids)
    tables = [unpack(blob, list[FunnelStep]) for _, blob in saved]
    return [
        FunnelStep(
            name, sum(table[row].before for table in tables), sum(table[row].after for table in tables)
        )
        for row, name in enumerate(STEPS)
    ]
