"""Characters and pairs as the page needs them: evidence is a position, since the page has the text."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from talegraph.explorer.columns import Table
from talegraph.network.communities import communities
from talegraph.network.layout import layout
from talegraph.network.untangling import untangled
from talegraph.records.cast import Cast
from talegraph.records.edges import EdgeFilter, group_edges
from talegraph.records.events import Relation
from talegraph.records.story.network import Citation, Side
from talegraph.story.interactions import Interactions, Pair, pair_of
from talegraph.story.relationships import relationships

_HUES = 6  # in web/styles/theme.css; later communities are grey, and so is a minor character who is alone
_MAIN, _LINES = 20, 28  # the characters, and about as many pairs, as web/graph/scene.js shows at first
_EDGE_PULL = 0.5
_NAME_BOX = (110, 50)  # the page knows its own type and screen, and makes the last adjustments


def members(
    cast: Cast, chronicle: Interactions, weights: Mapping[Pair, int], pulls: Mapping[Pair, float]
) -> list[Table]:
    """Their dealings, in `weights`, give the communities, and `pulls` says which lines to keep short."""
    circles = communities((character.id for character in cast.characters), weights)
    sizes = Counter(circles.values())
    coloured = [circle for circle in range(_HUES) if sizes[circle] > 1 or circle == 0]
    ids = [character.id for character in cast.characters]
    places = _layout(ids, weights, pulls)
    lines = _first_lines(set(ids[:_MAIN]), pulls, chronicle.relations)
    places |= untangled({id_: places[id_] for id_ in ids[:_MAIN]}, lines)
    spoken = defaultdict(list)
    for presence in chronicle.presence:
        if presence.words:
            spoken[presence.character].append(
                (-1 if presence.chapter is None else presence.chapter, presence.words)
            )
    return [
        {
            "id": character.id,
            "name": character.name,
            "aliases": [(alias, dict(character.reasons).get(alias, "")) for alias in character.aliases],
            "narrator": character.narrator,
            "pronouns": character.pronouns,
            "community": circles[character.id] if circles[character.id] in coloured else None,
            "x": round(places[character.id][0]),
            "y": round(places[character.id][1]),
            "words": spoken[character.id],
        }
        for character in cast.characters
    ]


def _layout(
    ids: Sequence[str], weights: Mapping[Pair, int], pulls: Mapping[Pair, float]
) -> dict[str, tuple[float, float]]:
    """A line pulls two together as hard as a share of all the dealings of the lesser."""
    dealings = Counter[str]()
    for pair, weight in weights.items():
        dealings.update(dict.fromkeys(pair, weight))
    drawn = {pair: pull / 2 * max(1, min(dealings[id_] for id_ in pair)) for pair, pull in pulls.items()}
    return layout(dict.fromkeys(ids, _NAME_BOX), Counter(drawn) + Counter(weights))


def _first_lines(
    main: set[str], pulls: Mapping[Pair, float], relations: Sequence[Relation]
) -> dict[Pair, float]:
    """Those of the first screen, where the best edges fill the room that ties and main events leave."""
    lines = {pair: pull for pair, pull in pulls.items() if main.issuperset(pair)}
    for edge in group_edges(relations, EdgeFilter()):
        pair = pair_of(edge.source, edge.target)
        if main.issuperset(pair) and (len(lines) < _LINES or not set(chain(*lines)).issuperset(pair)):
            lines.setdefault(pair, _EDGE_PULL)
    return lines


def pairs(chronicle: Interactions) -> list[Table]:
    return [
        {
            "ids": pair.ids,
            "category": pair.category,
            "tone": pair.tone,
            "sides": [_side(side) for side in pair.sides if side.signs],
            "contacts": [(each.start, each.together, sum(each.speeches)) for each in pair.chapters],
        }
        for pair in relationships([chronicle])
    ]


def _place(passage: Citation) -> Table:
    return {"start": passage.start, "end": passage.end, "word": passage.word}


def _side(side: Side) -> Table:
    signs = sorted(side.signs, key=lambda sign: sign.evidence.start)
    return {
        "source": side.source,
        "target": side.target,
        "tone": side.tone,
        "signs": [_place(sign.evidence) | {"warmth": round(sign.warmth, 2)} for sign in signs],
        "turns": [
            _place(turn.evidence) | {"warmer": turn.after > turn.before} for turn in side.turning_points
        ],
    }
