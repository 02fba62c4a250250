"""Clusters of a document's edges: these characters all do these things to these others.

This context is small enough to mine in every build. The server also offers those of `talegraph clusters`.
"""

from collections import Counter
from math import log

from talegraph.explorer.columns import Table
from talegraph.mining.clusters.concepts import closed_sets
from talegraph.mining.clusters.context import Box, Context, volume
from talegraph.mining.clusters.hierarchy import parents
from talegraph.mining.clusters.pareto import pareto_front
from talegraph.network.picture.narrative import Narrative

_LEADS = 30
_SHOWN = 250
_SEEDS = 40  # of the search for the front
_STEPS = 20_000
_SEARCH = {"population": 24, "generations": 2}  # short, since it is part of every build


def edge_clusters(narrative: Narrative) -> Table:
    names = {character.id: character.name for character in narrative.characters[:_LEADS]}
    edges = {
        (names[relation.source], relation.label, names[relation.target])
        for relation in narrative.relations
        if relation.asserted and relation.source in names and relation.target in names
    }
    if not edges:
        return {"found": 0, "clusters": [], "front": [], "notes": []}
    context = Context.of(edges)
    mined = closed_sets(context, min_sizes=(2,), limit=_STEPS)
    uses = Counter(label for _, label, _ in edges)

    def telling(box: Box) -> float:
        """Many combinations, of labels that few other pairs have."""
        doers, labels, targets = context.names(box)
        return log(1 + len(doers)) * len(targets) * sum(log(len(edges) / uses[label]) for label in labels)

    def describe(box: Box, above: tuple[int, ...] = ()) -> Table:
        objects, *words = context.names(box)
        size = {"volume": volume(box), "density": round(context.density(box), 3)}
        return {"objects": objects, "words": words, "parents": above, **size}

    best = sorted(mined.boxes, key=telling, reverse=True)[:_SHOWN]
    front = pareto_front(context, best[:_SEEDS], min_objects=2, **_SEARCH) if best else []
    return {
        "found": len(mined.boxes),
        "clusters": list(map(describe, best, parents(best))),
        "front": [describe(solution.box) for solution in front],
        "notes": [] if mined.complete else [f"The search stopped after {_STEPS:,} steps; there may be more."],
    }
