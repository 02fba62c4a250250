"""What holds in every picture of a narrative, whatever the filters: places, colours and lines."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from talegraph.network.communities import communities
from talegraph.network.family_tree import FamilyTree, family_trees
from talegraph.network.picture.choosing import choose
from talegraph.network.picture.lines import Line, edge_lines, named_ties, story_lines
from talegraph.network.picture.narrative import Narrative
from talegraph.network.picture.placing import places
from talegraph.records.edges import EdgeFilter, group_edges
from talegraph.records.story.ties import Bond
from talegraph.story.interactions import Pair

HUES = 6  # later circles are grey, and so is a minor character who is alone
FAMILY_CAST = 80  # the most mentioned, since a tree takes long to lay out, and to read, when it has hundreds


class CastMap(NamedTuple):
    places: dict[str, tuple[float, float]]  # y runs down the page
    circles: dict[str, int]  # the communities that have a colour, from 0
    lines: list[Line]
    ties: list[Bond]
    trees: list[FamilyTree]


def cast_map(narrative: Narrative, weights: Mapping[Pair, int]) -> CastMap:
    """`weights` has each pair's contacts."""
    ids = [character.id for character in narrative.characters]
    ties, trees = named_ties(narrative.ties, weights), family_trees(ids[:FAMILY_CAST], narrative.ties).trees
    lines = story_lines(narrative.plot, ties, trees, narrative.length)
    edges = edge_lines(group_edges(narrative.relations, EdgeFilter()))
    first = choose({id_: narrative.mentions[id_] for id_ in ids}, lines, edges)
    circles = communities(ids, weights)
    sizes = Counter(circles.values())
    coloured = {id_: n for id_, n in circles.items() if n < HUES and (sizes[n] > 1 or n == 0)}
    return CastMap(places(ids, first, weights), coloured, lines, ties, trees)
