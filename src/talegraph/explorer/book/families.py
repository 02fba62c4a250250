"""The family trees of a document, laid out as the exported figure lays them out."""

from talegraph.explorer.columns import Table
from talegraph.network.family_tree import Brood, FamilyTree
from talegraph.network.picture.narrative import Narrative
from talegraph.records.cast import SURE
from talegraph.story.interactions import Pair, pair_of


def family_data(narrative: Narrative, trees: list[FamilyTree]) -> list[Table]:
    rank = {character.id: number for number, character in enumerate(narrative.characters)}
    close = (tie for tie in narrative.ties if tie.kind in ("parent", "child", "sibling"))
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
