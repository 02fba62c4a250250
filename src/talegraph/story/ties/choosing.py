"""From chances to the ties that are shown. The likeliest go first, and what contradicts them is dropped."""

from collections import defaultdict

import numpy as np

from talegraph.english.people.roles import ROLES
from talegraph.story.interactions import Pair, pair_of
from talegraph.story.ties.family import Family, Link
from talegraph.story.ties.kinds import CLOSE_KIN, OTHER_KIN, ROMANCE
from talegraph.story.ties.pair_features import Pairs
from talegraph.story.ties.tree_features import likely_links

LEAST_CHANCE = 0.6

_IN_TREE = frozenset({*CLOSE_KIN, *OTHER_KIN}) - {"guardian"}
_BLOOD = frozenset({"parent", "sibling", "grandparent", "aunt or uncle"})
_COUPLE = frozenset({"spouse", *ROMANCE})

# A tie is not shown beside one of these, which contradicts it or says more.
_YIELDS_TO = {
    "betrothed": _BLOOD | {"spouse"},
    "lover": _BLOOD | {"spouse", "betrothed"},
    "suitor": _BLOOD,
    "guardian": {"parent", "spouse"},
    "relative": _IN_TREE | _COUPLE,
    "friend": {*CLOSE_KIN, "betrothed", "lover"},
    "enemy": CLOSE_KIN,
    "rival": CLOSE_KIN,
    "colleague": {"master"},
}
_EXCLUSIVE = {"friend": "enemy", "rival": "enemy"}  # of those that map to one word, the likeliest stands

# A pair's main tie is the first of these that it has, or else its likeliest.
_PRECEDENCE = (*CLOSE_KIN, *ROMANCE, *OTHER_KIN)


def choose_links(
    pairs: Pairs, chances: np.ndarray, least: float = LEAST_CHANCE
) -> dict[Pair, dict[Link, float]]:
    """Each pair's ties with their chances, the main one first."""
    links = likely_links(pairs, chances, least)
    family = Family({id_: character.pronouns for id_, character in pairs.cast.items()})
    admitted: dict[Pair, dict[str, Link]] = defaultdict(dict)
    for link in sorted(links, key=lambda link: (link.kind == "cousin", -links[link])):
        theirs, slot = admitted[pair_of(link.source, link.target)], _EXCLUSIVE.get(link.kind, link.kind)
        may_be_both = link.kind == "cousin" and "spouse" in theirs
        if slot not in theirs and (link.kind not in _IN_TREE or may_be_both or family.admit(link)):
            theirs[slot] = link
    chosen = {}
    for pair, theirs in admitted.items():
        kinds = {link.kind for link in theirs.values()}
        shown = [link for link in theirs.values() if kinds.isdisjoint(_YIELDS_TO.get(link.kind, ()))]
        shown = [link for link in shown if link.kind != "relative" or _are_called_kin(pairs, pair)]
        if shown:
            chosen[pair] = {link: links[link] for link in sorted(shown, key=_rank)}
    return chosen


def _are_called_kin(pairs: Pairs, pair: Pair) -> bool:
    """Bare "relative" needs a shared surname or the word itself, since nothing else could be shown for it."""
    one, other = (pairs.namings[pairs.person[id_]] for id_ in pair)
    claims = (claim for each in pairs.books for claim in each.claims if ROLES[claim.role].tie == "relative")
    return bool(one.surnames & other.surnames) or any(pair_of(*claim[:2]) == pair for claim in claims)


def _rank(link: Link) -> int:
    return _PRECEDENCE.index(link.kind) if link.kind in _PRECEDENCE else len(_PRECEDENCE)
