"""How well a name fits a person's other names, by its form alone. Scores are rough log odds."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from talegraph.cast.names import Name
from talegraph.cast.usage import Usage, gender_of
from talegraph.lexicon.given_names import GIVEN_NAME_GENDERS, nicknames_of
from talegraph.lexicon.titles import GIVEN_NAME_TITLES, TITLES

_FAMILIAR = "a familiar form of the given name"
_FAMILY = frozenset(title.name for title in TITLES.values() if title.kind == "kin")
_SCENE = 600  # tokens
_DIMINUTIVES = ("y", "ie", "ey")


class Likeness(NamedTuple):
    score: float
    reason: str


def likeness(
    name: Name, others: Sequence[Name], gender: str, usages: Mapping[Name, Usage]
) -> Likeness | None:
    """The best fit with any of a person's names, or None if there is none or one of them rules it out."""
    if not name.parts:
        borne = sum(usages[other].count for other in others if other.title == name.title)
        score = -0.2 if borne < 2 else 0.5 if borne < 8 else 2.0
        return (
            Likeness(score + 0.7 * (usages[name].count < 10), "the title that they bear") if borne else None
        )
    if name.parts[1:]:
        fits = [_full_names(name, other, usages) for other in others if other.parts[1:]]
        return max(fits) if fits and None not in fits else None  # type: ignore[type-var]
    fits = [_single_name(name, other, gender, usages) for other in others if other.parts]
    best = max((fit for fit in fits if fit), default=None)
    if (
        best
        and not name.title
        and _keeps_title(others, usages)
        and 2 * usages[name].narrated > usages[name].count
    ):
        return best._replace(score=min(best.score, 1.0) - 4 * (best.reason == _FAMILIAR))
    if best and name.title in ("miss", "mr") and _is_younger(name, others, usages):
        return best._replace(score=best.score - 3)
    if (
        best
        and best.score > -3
        and any(other.title == name.title != "" and name.parts[0] in other.parts for other in others)
    ):
        return Likeness(max(best.score, 2.0), "the same title and name")
    return best


def _keeps_title(names: Sequence[Name], usages: Mapping[Name, Usage]) -> bool:
    """A narrator who always says "Lady Catherine" means someone else by "Kitty"."""
    titled = sum(usages[name].narrated for name in names if name.title in ("lady", "sir", "lord", "dame"))
    return titled > max(10, 0.8 * sum(usages[name].narrated for name in names))


def _is_younger(name: Name, others: Sequence[Name], usages: Mapping[Name, Usage]) -> bool:
    """The eldest is plain "Miss Bennet"; one who keeps being called "Miss Elizabeth" has an elder sister."""
    given = {other.parts[0] for other in others if other.parts[1:] and other.parts[-1] == name.parts[0]}
    siblings = {
        other.parts[0]
        for other, usage in usages.items()
        if other.parts[1:] and other.parts[-1] == name.parts[0] and other.title in ("", name.title)
        and gender_of(other, usage) == TITLES[name.title].gender
    }  # fmt: skip
    titled = sum(usages[o].count for o in others if o.title == name.title and {*o.parts[:1]} & given)
    plain = sum(usages[o].count for o in others if not o.title and o.parts[1:])
    return bool(siblings - given) and titled > max(1, plain)


def is_wife_of(name: Name, usages: Mapping[Name, Usage]) -> bool:
    """Whether the given name is a husband's, as in "Mrs. John Dashwood"."""
    if name.title != "mrs" or len(name.parts) < 2:
        return False
    if name.parts[0] in GIVEN_NAME_GENDERS:
        return GIVEN_NAME_GENDERS[name.parts[0]] == "he"
    bare = (usages.get(Name("", name.parts)), usages.get(Name("", name.parts[:1])))
    return sum(usage.she - usage.he for usage in bare if usage) <= 0


def _is_familiar(short: str, full: str) -> bool:
    if short in nicknames_of(full):
        return True
    stems = [short.removesuffix(ending) for ending in _DIMINUTIVES if short.endswith(ending)]
    return short not in GIVEN_NAME_GENDERS and any(
        len(stem) > 2 and full.startswith(stem[:-1] if stem[-1] == stem[-2] else stem) for stem in stems
    )


def _given_names(one: str, other: str) -> Likeness | None:
    if one == other:
        return Likeness(4.0, "the same given name and surname")
    if 1 in (len(one), len(other)) and one[0] == other[0]:
        return Likeness(2.0, "an initial of the given name")
    if _is_familiar(one, other) or _is_familiar(other, one):
        return Likeness(3.0, _FAMILIAR)
    return None


def _full_names(name: Name, other: Name, usages: Mapping[Name, Usage]) -> Likeness | None:
    if is_wife_of(name, usages) != is_wife_of(other, usages):
        return None
    if name.parts != other.parts and sorted(name.parts) == sorted(other.parts):
        return Likeness(3.0, "the same names in another order")
    if name.parts[-1] == other.parts[-1] and (given := _given_names(name.parts[0], other.parts[0])):
        return given
    remaining = iter(other.parts)
    if all(part in remaining for part in name.parts):
        return Likeness(
            2.5 if name.parts[0] == other.parts[0] else -2.0 if name.title == "sir" else 1.0,
            "part of the full name",
        )
    return None


def _single_name(name: Name, other: Name, gender: str, usages: Mapping[Name, Usage]) -> Likeness | None:
    word = name.parts[0]
    if usages[name].is_role and not name.title:
        fits = word == other.parts[-1] and usages[other].is_role
        return Likeness(2.0, "the same role") if fits else None
    if other.parts == name.parts:
        return _same_single_name(name, other, gender)
    if other.parts[1:] and word == other.parts[-1]:
        return _surname(name, other, gender, usages)
    if is_wife_of(other, usages) and name == Name("mrs", other.parts[:1]):
        is_surname = any(each.parts[1:] and each.parts[-1] == word for each in usages)
        return None if is_surname else Likeness(3.0, "her husband's given name")
    if is_wife_of(other, usages) or (usages[other].is_role and not other.title):
        return None
    formal = name.title and name.title not in GIVEN_NAME_TITLES
    if word == other.parts[0]:
        stranger = usages[name].count > 8 * usages[other].count and not _ever_near(
            usages[name], usages[other]
        )
        return Likeness(0.5 if formal else -0.5 if stranger else 3.0, "the given name")
    if word in other.parts:
        return Likeness(0.5, "part of the full name")
    if other.title and not other.parts[1:] and other.title not in GIVEN_NAME_TITLES:
        return None
    if not formal and (_is_familiar(word, other.parts[0]) or _is_familiar(other.parts[0], word)):
        return Likeness(1.5, _FAMILIAR)
    return None


def _ever_near(common: Usage, rare: Usage) -> bool:
    """A full name that belongs to a much used given name introduces it, or stands among its uses."""
    places = [bisect_left(common.positions, position) for position in rare.positions]
    return (
        not places
        or places[0] < 3
        or any(
            abs(near - position) < _SCENE
            for place, position in zip(places, rare.positions)
            for near in common.positions[place - 1 : place + 1]
        )
    )


def _same_single_name(name: Name, other: Name, gender: str) -> Likeness:
    """ "Darcy" and "Mr. Darcy", "Polly" and "Aunt Polly", or "Dr. Kemp" and "Mr. Kemp"."""
    if name.title and other.title:
        return Likeness(1.5, "the same name with another title")
    title = name.title or other.title
    if gender == "she" and title in ("mrs", "miss") and name.parts[0] not in GIVEN_NAME_GENDERS:
        return Likeness(0.7, "the same name without its title")
    return Likeness(3.0, "the same name without its title")


def _surname(name: Name, other: Name, gender: str, usages: Mapping[Name, Usage]) -> Likeness:
    if not name.title:
        return Likeness(0.5 if gender == "she" else 3.0, "the surname")
    if (
        is_wife_of(other, usages)
        and Name("mrs", other.parts[:1]) in usages
        and usages[name].count > 3 * usages[other].count
    ):
        return Likeness(-3.0, "the same title and surname")  # "Mrs. Charles" is a daughter-in-law
    if name.title == other.title:
        return Likeness(1.5, "the same title and surname")
    if name.title == "miss":
        renamed = any(
            each.parts[1:] and each.parts[0] == other.parts[0] and each.parts[-1] != name.parts[0]
            for each in usages
        )
        return Likeness(0.6 if renamed else 1.0, "the surname, as an unmarried woman is addressed")
    if name.title in ("mrs", "lady", "aunt", "grandmother", "mother", "widow"):
        return Likeness(-0.5, "the surname, as a married woman is addressed")
    given = usages.get(Name("", other.parts[:1]))
    on_first_name_terms = given is not None and given.count > usages[other].count + 2  # perhaps a Mr.'s son
    return Likeness(1.0 if on_first_name_terms else 2.5, "the surname with a title")


def title_clash(names: Sequence[Name], others: Sequence[Name], usages: Mapping[Name, Usage]) -> float:
    """How unlikely one person is to bear both sets of titles. A narrator seldom varies between two."""
    ours, theirs = ([name for name in group if name.title] for group in (names, others))
    if {name.title for name in ours} & {name.title for name in theirs} - _FAMILY:
        return 0.0
    return max(
        (
            _clash(a.title, b.title) * (4 if min(usages[a].narrated, usages[b].narrated) > 5 else 1)
            for a, b in product(ours, theirs)
            if a.title != b.title
        ),
        default=0.0,
    )


def _clash(one: str, other: str) -> float:
    kinds = {TITLES[one].kind, TITLES[other].kind}
    if kinds == {"courtesy"}:
        return 0.0 if "ms" in (one, other) or "widow" in (one, other) else 6.0
    if "kin" in kinds:
        return 0.0 if len(kinds) == 2 else 3.0
    if "noble" in kinds:
        foreign = {one, other} & {
            "countess",
            "baroness",
            "marchioness",
            "count",
            "baron",
            "marquis",
            "squire",
        }
        return 0.0 if foreign and "miss" not in (one, other) else 6.0 if "miss" in (one, other) else 4.0
    if {one, other} & {"mrs", "miss"} and "nurse" not in (one, other):
        return 3.0
    return 1.0 if "courtesy" in kinds else 2.0
