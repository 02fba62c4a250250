"""Titles that one person is unlikely to bear together, as a penalty in rough log odds."""

from collections.abc import Mapping, Sequence
from itertools import product

from talegraph.cast.names.mentions import Name
from talegraph.cast.names.usage import Usage
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.titles import FAMILY_TITLES, TITLES

_ALSO_MR_OR_MRS = frozenset("countess baroness marchioness count baron marquis squire".split())


def title_clash(names: Sequence[Name], others: Sequence[Name], usages: Mapping[Name, Usage]) -> float:
    """How unlikely one person is to bear both sets of titles. A narrator seldom varies between two."""
    ours, theirs = ([name for name in group if name.title] for group in (names, others))
    if not ours or ({name.title for name in ours} & {name.title for name in theirs}) - FAMILY_TITLES:
        return 0.0
    clashes = (
        _clash(a.title, b.title) * (4 if min(usages[a].narrated, usages[b].narrated) > 5 else 1)
        for a, b in product(ours, theirs)
        if a.title != b.title and not (_is_mister(a, b, usages) or _is_mister(b, a, usages))
    )
    return max(clashes, default=0.0)


def _is_mister(master: Name, mister: Name, usages: Mapping[Name, Usage]) -> bool:
    """Whether "Master" is only a servant's or a countryman's way of saying "Mr.", and not a boy's title."""
    if (master.title, mister.title) != ("master", "mr"):
        return False
    return not usages[master].narrated or not GIVEN_NAME_GENDERS.keys().isdisjoint(master.parts[:1])


def _clash(one: str, other: str) -> float:
    titles, kinds = {one, other}, {TITLES[one].kind, TITLES[other].kind}
    if kinds == {"courtesy"}:
        return 0.0 if titles & {"ms", "mistress", "widow", "farmer"} else 6.0
    if "kin" in kinds:
        return 0.0 if len(kinds) == 2 or "cousin" in titles else 3.0
    if "noble" in kinds:
        if "miss" in titles:
            return 6.0
        return 0.0 if titles & _ALSO_MR_OR_MRS and len(kinds) == 2 else 4.0
    if titles & {"mrs", "miss"} and "nurse" not in titles:
        return 3.0
    if kinds == {"office"}:
        return 2.0
    return 0.3 if titles & {"professor", "reverend", "parson"} else 1.0
