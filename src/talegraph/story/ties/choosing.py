"""From chances to the ties that are shown. The likeliest go first, and what contradicts them is dropped."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from talegraph.english.people.roles import ROLES
from talegraph.story.interactions import Pair, pair_of
from talegraph.story.ties.family import Family, Link
from talegraph.story.ties.features.table import Pairs, swapped
from talegraph.story.ties.features.tree import likely_links
from talegraph.story.ties.kinds import CLOSE_KIN, COLUMN, OTHER_KIN, ROMANCE, WORK

LEAST_CHANCE = 0.8
LEAST_IF_DEAR = 0.7  # for close kin and love, which a reader misses most
LEAST_IF_CLOSE = 0.6  # for the only tie of two who are much together, where to give none says something too
LEAST_FOR_LOVERS = 0.5  # that they marry, since to call them lovers alone says that they do not
_LEAST_TOGETHER, _LEAST_SHARE = 10, 0.3  # paragraphs; and of what one of the two has with anyone
_NAMELESS = 0.1  # by how much less likely a father with a name may be than "Papa", and still come first

_IN_TREE = frozenset({*CLOSE_KIN, *OTHER_KIN}) - {"guardian"}
_BLOOD = frozenset({"parent", "sibling", "grandparent", "aunt or uncle"})
_DEAR = frozenset({*CLOSE_KIN, *ROMANCE})
_COUPLE = frozenset({"spouse", *ROMANCE})

# A tie is not shown beside one of these, which says more.
_YIELDS_TO = {
    "betrothed": {"spouse"},
    "lover": {"spouse", "betrothed"},
    "guardian": {"parent", "spouse"},
    "relative": _IN_TREE | _COUPLE,
    "friend": {*CLOSE_KIN, "betrothed", "lover"},
    "enemy": CLOSE_KIN,
    "rival": CLOSE_KIN,
    "colleague": {"master"},
}
_OPPOSED = {"friend", "enemy"}, {"friend", "rival"}, {"enemy", "rival"}

# A pair's main tie is the first of these that it has, or else its likeliest.
_PRECEDENCE = (*CLOSE_KIN, *ROMANCE, *OTHER_KIN)


def choose_links(pairs: Pairs, chances: np.ndarray) -> dict[Pair, dict[Link, float]]:
    """Each pair's ties with their chances, the main one first."""
    links, chosen = likely_links(pairs, chances, LEAST_FOR_LOVERS), {}
    for pair, theirs in _admitted(pairs, links).items():
        kinds = {link.kind for link in theirs}
        if shown := [link for link in theirs if kinds.isdisjoint(_YIELDS_TO.get(link.kind, ()))]:
            chosen[pair] = {link: links[link] for link in sorted(shown, key=_rank)}
    return chosen


def _admitted(pairs: Pairs, links: Mapping[Link, float]) -> dict[Pair, list[Link]]:
    """A father whom the tree refuses is still no lover, so even a refused tie bars what contradicts it."""
    family = Family({id_: character.pronouns for id_, character in pairs.cast.items()})
    is_close = _are_close(pairs)
    likelier: dict[Pair, list[str]] = defaultdict(list)
    admitted: dict[Pair, list[Link]] = defaultdict(list)
    for link in sorted(links, key=lambda link: _turn(pairs, link, links[link])):
        pair = pair_of(link.source, link.target)
        row, kinds = pairs.row[link.source, link.target], {other.kind for other in admitted[pair]}
        is_sure = (
            links[link] >= _least(link.kind, is_needed=is_close[row] and not kinds)
            or (link.kind == "spouse" and "lover" in kinds)
            or pairs.entailed[row, COLUMN[link.kind]] > 0
        )
        is_barred = any(_contradict(link.kind, other) for other in likelier[pair])
        likelier[pair].append(link.kind)
        if is_sure and not is_barred:
            if link.kind == "relative":
                admitted[pair] += [link] * _are_called_kin(pairs, pair)
            elif link.kind not in _IN_TREE or family.admit(link):
                admitted[pair].append(link)
    return admitted


def _least(kind: str, *, is_needed: bool) -> float:
    """To be much together is no reason to guess at a tie of work, or at bare kinship."""
    if is_needed and kind not in (*WORK, "relative"):
        return LEAST_IF_CLOSE
    return LEAST_IF_DEAR if kind in _DEAR else LEAST_CHANCE


def _are_close(pairs: Pairs) -> np.ndarray:
    """By row: whether the two share much of the story, and much of the time of one of them."""
    share = pairs.against_best(pairs.together, 1)
    return (pairs.together >= _LEAST_TOGETHER) & (np.maximum(share, swapped(share)) >= _LEAST_SHARE)


def _contradict(kind: str, other: str) -> bool:
    both = {kind, other}
    if both <= _IN_TREE:
        return both != {"spouse", "cousin"}
    return kind == other or both in _OPPOSED or not (both.isdisjoint(_BLOOD) or both.isdisjoint(_COUPLE))


def _turn(pairs: Pairs, link: Link, chance: float) -> tuple[bool, float]:
    """The likeliest go first, but a bare "relative" waits for a better word."""
    naming = pairs.namings[pairs.person[link.source]]
    is_nameless = link.kind == "parent" and not (naming.surnames or naming.has_given_name)
    return link.kind == "relative", -chance + _NAMELESS * is_nameless


def _are_called_kin(pairs: Pairs, pair: Pair) -> bool:
    """Bare "relative" needs a shared surname or the word itself, since nothing else could be shown for it."""
    one, other = (pairs.namings[pairs.person[id_]] for id_ in pair)
    claims = (claim for each in pairs.books for claim in each.claims if ROLES[claim.role].tie == "relative")
    return bool(one.surnames & other.surnames) or any(pair_of(*claim[:2]) == pair for claim in claims)


def _rank(link: Link) -> int:
    return _PRECEDENCE.index(link.kind) if link.kind in _PRECEDENCE else len(_PRECEDENCE)
