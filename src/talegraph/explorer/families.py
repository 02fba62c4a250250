"""The family trees of a document, laid out as the exported figure lays them out."""

from talegraph.explorer.columns import Table
from talegraph.network.family_tree import Brood, FamilyTree, family_trees
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE
from talegraph.story.interactions import Pair, pair_of

_CAST = 80  # the most mentioned, since a tree takes long to lay out, and to read, when it has hundreds


def trees_of(analysis: Analysis) -> list[FamilyTree]:
    return family_trees([each.id for each in analysis.cast.characters[:_CAST]], analysis.ties).trees


def family_data(analysis: Analysis, trees: list[FamilyTree]) -> list[Table]:
    rank = {character.id: number for number, character in enumerate(analysis.cast.characters)}
    close = (tie for tie in analysis.ties if tie.kind in ("parent", "child", "sibling"))
    sure = {pair_of(tie.source, tie.target) for tie in close if tie.confidence >= SURE}
    return [
        {
            "people": [{"id": id_, "x": x, "y": y} for id_, (x, y) in tree.places.items()],
            "couples": [{"ids": (t.source, t.target), "sure": t.confidence >= SURE} for t in tree.couples],
            "broods": [_brood(brood, rank, sure) for brood in tree.broods],
        }
        for tree in trees
    ]


def _brood(brood: Brood, rank: dict[str, int], sure: set[Pair]) -> Table:
    """A child is unsure unless a sure tie joins them to a parent or a sibling."""
    parents, children = (sorted(ids, key=rank.__getitem__) for ids in brood)
    kin = parents + children
    doubted = [child for child in children if not any(pair_of(child, other) in sure for other in kin)]
    return {"parents": parents, "children": children, "unsure": doubted}
