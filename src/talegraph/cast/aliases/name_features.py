"""How well a name fits a person's other names, by its form and the conventions of naming.

Scores are rough log odds, to which the book's evidence is then added.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from talegraph.cast.names.mentions import Name
from talegraph.cast.names.usage import SHORT_TEXT, Usage, gender_of, has_near
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS, is_familiar_form, is_pet_form
from talegraph.english.people.titles import FAMILY_TITLES, GIVEN_NAME_TITLES, TITLES

GIVEN = "the given name"
FAMILIAR = "a familiar form of the given name"
_AS_MARRIED = "the surname, as a married woman is addressed"

_SCENE = 600  # tokens
_MARRIED = frozenset("mrs lady aunt grandmother mother widow".split())
_UNUSED = Usage()


class Likeness(NamedTuple):
    score: float
    reason: str
    handicap: float = 0.0  # counts only against another person whom the name fits


class Register:
    """The personal names of a book with their usage, indexed by their parts."""

    def __init__(self, usages: Mapping[Name, Usage], names: Sequence[Name]) -> None:
        self.usages = usages
        self.short = all(usages[name].positions[-1:] < [SHORT_TEXT] for name in names)
        self.by_given: dict[str, list[Name]] = defaultdict(list)  # names of two parts or more
        self.by_surname: dict[str, list[Name]] = defaultdict(list)
        self.titled: Counter[str] = Counter()  # the uses of each surname with a title
        self.title_uses: Counter[str] = Counter()  # the uses of each title before any name
        for name, usage in usages.items():
            self.title_uses[name.title] += usage.count if name.parts else 0
        for name in names:
            if name.title and name.parts:
                self.titled[name.parts[-1]] += usages[name].count
            if name.parts[1:]:
                self.by_given[name.parts[0]].append(name)
                self.by_surname[name.parts[-1]].append(name)

    def given(self, name: Name) -> Usage:
        """The usage of the name's first part on its own."""
        return self.usages.get(Name("", name.parts[:1]), _UNUSED)

    def is_wife_of(self, name: Name) -> bool:
        """Whether the given name is a husband's, as in "Mrs. John Dashwood"."""
        if name.title != "mrs" or len(name.parts) < 2:
            return False
        if name.parts[0] in GIVEN_NAME_GENDERS:
            return GIVEN_NAME_GENDERS[name.parts[0]] == "he"
        bare = self.usages.get(Name("", name.parts), _UNUSED), self.given(name)
        return sum(usage.she - usage.he for usage in bare) <= 0


def likeness(name: Name, others: Sequence[Name], gender: str, register: Register) -> Likeness | None:
    """The best fit with any of a person's names, or None if there is none or one of them rules it out."""
    usages = register.usages
    if not name.parts:
        return _bare_title(name, others, register)
    if name.parts[1:]:
        longest = max(2, *(len(other.parts) for other in others))
        fits = [_full_names(name, other, register) for other in others if len(other.parts) == longest]
        return None if None in fits else max(filter(None, fits), default=None)
    fits = [_single_name(name, other, gender, register) for other in others if other.parts]
    if (best := max(filter(None, fits), default=None)) is None:
        return None
    if not name.title and _keeps_title(others, usages) and 2 * usages[name].narrated > usages[name].count:
        return best._replace(score=min(best.score, 1.0) - 4 * (best.reason == FAMILIAR))
    younger = _marked_as_younger(name, others, register) if name.title in ("miss", "mr") else 0
    on_first_name_terms = any(register.given(other).count > 4 for other in others if other.parts[1:])
    if name.title == "mr" and on_first_name_terms and younger > max(4, usages[name].count / 10):
        return best._replace(score=best.score - 3)
    if name.title == "miss" and younger:
        return best._replace(handicap=min(3.0, 1.5 * younger))
    return best


def _bare_title(name: Name, others: Sequence[Name], register: Register) -> Likeness | None:
    """ "The Duke" is the only duke, or the one who is around when the title is used."""
    usages = register.usages
    borne = [usages[other] for other in others if other.title == name.title]
    if not borne:
        return None
    own, count = usages[name], sum(usage.count for usage in borne)
    share = count / max(1, register.title_uses[name.title])
    near = sum(
        any(has_near(usage.positions, place, 2 * _SCENE) for usage in borne) for place in own.positions
    )
    if name.title in FAMILY_TITLES and near < own.count / 2 and own.count > 20 * count:
        score = -3.0
    elif (near > 0.6 * own.count and share > 0.5) or (share > 0.9 and count > 8):
        score = 2.0
    else:
        score = 0.5 if share > (0.5 if name.title in FAMILY_TITLES else 0.75) else -5.0
    return Likeness(score - (count == 1 and own.count > 20), "the title that they bear")


def _keeps_title(names: Sequence[Name], usages: Mapping[Name, Usage]) -> bool:
    """A narrator who always says "Lady Catherine" means someone else by "Kitty"."""
    titled = sum(usages[name].narrated for name in names if name.title in ("lady", "sir", "lord", "dame"))
    return titled > max(10, 0.8 * sum(usages[name].narrated for name in names))


def _marked_as_younger(name: Name, others: Sequence[Name], register: Register) -> int:
    """How often one of a family is "Miss Elizabeth", which suggests that an elder is plain "Miss Bennet"."""
    usages, family = register.usages, register.by_surname[name.parts[0]]
    given = {other.parts[0] for other in others if other in family}
    siblings = {
        other.parts[0]
        for other in family
        if other.title in ("", name.title) and gender_of(other, usages[other]) == TITLES[name.title].gender
    }
    titled = sum(
        usages[other].count for other in others if other.title == name.title and {*other.parts[:1]} & given
    )
    return titled if siblings - given else 0


def _full_names(name: Name, other: Name, register: Register) -> Likeness | None:
    if register.is_wife_of(name) != register.is_wife_of(other):
        return None
    if name.parts != other.parts and sorted(name.parts) == sorted(other.parts):
        return Likeness(3.0, "the same names in another order")
    given, other_given = name.parts[0], other.parts[0]
    if name.parts[-1] == other.parts[-1]:
        if given == other_given:
            return Likeness(4.0, "the same given name and surname")
        if 1 in (len(given), len(other_given)) and given[0] == other_given[0]:
            return Likeness(2.0, "an initial of the given name")
        if is_familiar_form(given, other_given) or is_familiar_form(other_given, given):
            return Likeness(3.0, "a familiar form of the given name, with the same surname")
    if given == other_given and _is_slip(name, other, register.usages):
        return Likeness(2.0, "the same name, spelled another way")
    if name.parts[-1] == other.parts[-1]:
        if is_pet_form(given, other_given) or is_pet_form(other_given, given):
            return Likeness(1.0, "a familiar form of the given name, with the same surname")
        if given not in GIVEN_NAME_GENDERS and not register.usages[name].narrated:  # "Shepherd Oak"
            return Likeness(-1.0, "the surname")
    remaining = iter(other.parts)
    if all(part in remaining for part in name.parts):  # in the same order
        score = 2.5 if given == other_given else -2.0 if name.title == "sir" else 1.0
        return Likeness(score, "part of the full name")
    return None


def _is_slip(name: Name, other: Name, usages: Mapping[Name, Usage]) -> bool:
    """Whether a much rarer surname is the other one cut short, or with one letter changed."""
    rare, common = sorted((name, other), key=lambda each: usages[each].count)
    one, two = rare.parts[-1], common.parts[-1]
    changed = len(one) == len(two) > 3 and sum(a != b for a, b in zip(one, two)) == 1
    return 5 * usages[rare].count <= usages[common].count and (changed or two.startswith(one))


def _single_name(name: Name, other: Name, gender: str, register: Register) -> Likeness | None:
    word, usages = name.parts[0], register.usages
    if usages[name].is_role and not name.title:
        return Likeness(2.0, "the same role") if word == other.parts[-1] and usages[other].is_role else None
    if other.parts == name.parts:
        return _same_single_name(name, other, gender)
    if len(word) == 1 and name.title:
        initial = name.title == other.title and other.parts[-1].startswith(word)
        return Likeness(1.5, "the initial of the surname") if initial else None
    if other.parts[1:] and word == other.parts[-1]:
        return _surname(name, other, gender, register)
    if register.is_wife_of(other):
        borrowed = name == Name("mrs", other.parts[:1]) and not register.by_surname[word]
        return Likeness(3.0, "her husband's given name") if borrowed else None
    if usages[other].is_role and not other.title:
        return None
    return _given_name(name, other, register)


def _given_name(name: Name, other: Name, register: Register) -> Likeness | None:
    word, formal = name.parts[0], name.title and name.title not in GIVEN_NAME_TITLES
    if word == other.parts[0]:
        if formal and name.title != other.title:
            return Likeness(0.5, GIVEN)
        return Likeness(3.0 if _belongs(other, register.usages[name], register) else -4.0, GIVEN)
    if word in other.parts or word in other.parts[-1].split("-") or other.parts[-1] in word.split("-"):
        return Likeness(0.5 if len(word) > 1 else -3.0, "part of the full name")
    if formal or (other.title and not other.parts[1:] and other.title not in GIVEN_NAME_TITLES):
        return None
    familiar = is_familiar_form(word, other.parts[0]) or is_familiar_form(other.parts[0], word)
    if familiar:
        return Likeness(1.5, FAMILIAR)
    usage = register.usages[name]
    mostly_addressed = 3 * usage.narrated < usage.addressed
    return Likeness(-0.1, FAMILIAR) if mostly_addressed and is_pet_form(word, other.parts[0]) else None


def _belongs(full: Name, given: Usage, register: Register) -> bool:
    """Whether a rare full name is that of a much used given name, and not of a namesake who passes through.

    It is if it introduces the given name, or its family is central, or it stands among the given name's uses
    and either recurs or has relatives.
    """
    places = register.usages[full].positions
    rare = 0 < 8 * len(places) < given.count
    if not rare or len(given.positions) < 3 or places[0] < given.positions[2]:
        return True
    titled = register.titled[full.parts[-1]]
    family = register.by_surname[full.parts[-1]][1:] or titled > given.count / 4
    recurs = places[-1] - places[0] > 10 * _SCENE
    near = any(has_near(given.positions, place, _SCENE) for place in places)
    return (near and bool(family or recurs)) or titled > max(20, given.count / 10)


def _same_single_name(name: Name, other: Name, gender: str) -> Likeness:
    """ "Darcy" and "Mr. Darcy", "Polly" and "Aunt Polly", or "Dr. Kemp" and "Mr. Kemp"."""
    if name.title and other.title:
        return Likeness(1.5, "the same name with another title")
    is_surname = gender == "she" and name.parts[0] not in GIVEN_NAME_GENDERS
    score = 0.7 if is_surname and "mrs" in (name.title, other.title) else 3.0
    return Likeness(score, "the same name without its title")


def _surname(name: Name, other: Name, gender: str, register: Register) -> Likeness:
    own, full, given = register.usages[name], register.usages[other], register.given(other)
    if not name.title:
        return Likeness(0.5 if gender == "she" else 3.0, "the surname")
    renamed = any(each.parts[-1] != name.parts[0] for each in register.by_given[other.parts[0]])
    if name.title == "miss":
        score = 1.5 if other.title == "miss" else 0.8 if renamed else 1.2
        return Likeness(score, "the surname, as an unmarried woman is addressed")
    # A narrator who says "Ned" probably means his father by "Mr. Moffat", though characters may not.
    young = given.narrated > full.narrated + 3 and not register.is_wife_of(other)
    parent = young and own.narrated > min(8, own.count / 2) and (name.title != "mr" or not register.short)
    handicap = 3.0 * parent
    if name.title == other.title:
        in_law = register.is_wife_of(other) and Name("mrs", other.parts[:1]) in register.usages
        score = -3.0 if in_law and own.count > 3 * full.count else 2.5  # "Mrs. Charles" has a mother-in-law
        return Likeness(score, "the same title and surname", handicap)
    rare = own.count < 25
    if name.title == "mrs" and renamed and rare:
        return Likeness(0.7, _AS_MARRIED)
    if name.title in _MARRIED:
        if young:
            return Likeness(-2.0 if parent and rare else -1.0, _AS_MARRIED, handicap)
        return Likeness(0.5 if gender else 0.1 - full.count / 5, _AS_MARRIED)
    if name.title != "mr" and min(own.narrated, given.narrated) > 15:
        return Likeness(-1.5, "the surname with a title")
    return Likeness(-0.7 if parent else 1.0 if young else 2.5, "the surname with a title", handicap)
