"""Whether a "Mrs." is a woman whom the book also knows by another name. Scores are rough log odds."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from talegraph.cast.aliases.grouping import AliasClusters, Person
from talegraph.cast.aliases.name_features import Likeness
from talegraph.cast.names.mentions import Name

_MARRIED = "the same woman before and after her marriage"
_HANDOVER = 10_000  # tokens: a few chapters


def marriage_grounds(
    roll: AliasClusters, wife: Person, maiden: Person, completing: bool
) -> Iterator[Likeness]:
    """Each way in which the first woman could be the second. `completing`: their names make a whole one."""
    if (odds := _marriage_odds(roll, wife, maiden)) is not None:
        yield Likeness(odds + completing, _MARRIED)
    if _is_his_partner(roll, wife, maiden):
        yield Likeness(0.0, "her husband's name")
    if _changed_surname(roll, wife, maiden):
        odds = 1.0 if max(wife.count, maiden.count) > 15 else -0.5
        yield Likeness(odds + min(0, _succession(roll, wife, maiden)), _MARRIED)


def _changed_surname(roll: AliasClusters, wife: Person, maiden: Person) -> bool:
    """Whether two women have one given name, and the book has a Mrs. of the surname of the first."""
    theirs = {name.parts[0] for name in maiden.names if name.parts[1:] and not roll.register.is_wife_of(name)}
    return any(
        name.parts[1:]
        and name.parts[0] in theirs
        and name.title != "miss"
        and Name("mrs", name.parts[-1:]) in roll.owners
        for name in wife.names
    )


def _marriage_odds(roll: AliasClusters, wife: Person, maiden: Person) -> float | None:
    """The odds that "Mrs. X" is a woman whom the book links with a Mr. X in talk of a marriage."""
    surnames = {name.parts[-1] for name in wife.names if name.title == "mrs" and name.parts}
    if not surnames or any(name.title in ("mrs", "lady") for name in maiden.names):
        return None
    if any(not name.title or name.title == "miss" for name in wife.names if name.parts[-1:] != (*surnames,)):
        return None  # she has a name of her own already
    if any(name.title == "miss" and surnames.intersection(name.parts[-1:]) for name in maiden.names):
        return None
    suitors = dict.fromkeys(
        other
        for name in maiden.names
        for other in roll.evidence.pairs[name]
        if other in roll.owners and roll.owners[other].gender == "he" and {*other.parts[-1:]} & surnames
    )
    courtship = roll.evidence.between(maiden.names, list(suitors))
    only_with_him = courtship.near > max(4, 0.4 * maiden.count) and _gives_way(roll, wife, maiden)
    weddings = 3 if only_with_him else min(courtship.wedded, 3)
    return -3.7 + 0.7 * weddings + _succession(roll, wife, maiden) if weddings else None


def _positions(roll: AliasClusters, person: Person, title: str | None = None) -> list[int]:
    names = [name for name in person.names if title in (None, name.title)]
    return sorted(position for name in names for position in roll.usages[name].positions)


def _arrival(positions: list[int]) -> int:
    """Where a name comes into use. Its first tenth may be people looking ahead."""
    return positions[len(positions) // 10]


def _gives_way(roll: AliasClusters, wife: Person, maiden: Person) -> bool:
    """Whether a Miss vanishes from the book just as a Mrs. enters it."""
    married, known = _positions(roll, wife), _positions(roll, maiden)
    if len(married) < 8 or len(_positions(roll, maiden, "miss")) < 8:
        return False
    arrival = _arrival(married)
    before = bisect_left(known, arrival)
    return before > 0.85 * len(known) and arrival - known[before - 1] < _HANDOVER


def _is_his_partner(roll: AliasClusters, wife: Person, woman: Person) -> bool:
    """Whether "Mrs. Charles Reed" is the untitled woman who is paired with Charles more than any other."""
    name = roll.main_name(wife)
    husband = roll.owners.get(Name("", name.parts)) or roll.owners.get(Name("mr", name.parts))
    titled = any(each.title in ("mrs", "miss") for each in woman.names)
    if not husband or titled or not roll.register.is_wife_of(name):
        return False
    partners: dict[Person, float] = defaultdict(float)
    for own in husband.names:
        for other, tally in roll.evidence.pairs[own].items():
            if other in roll.owners and roll.owners[other].gender == "she":
                partners[roll.owners[other]] += tally.opposed + tally.wedded
    return partners[woman] >= max(3, *partners.values())


def _succession(roll: AliasClusters, wife: Person, maiden: Person) -> float:
    """A woman stops being "Miss" when she starts being "Mrs.", and that is seldom on her first page."""
    married, single = _positions(roll, wife, "mrs"), _positions(roll, maiden, "miss")
    known = _positions(roll, maiden)
    if not married:
        return 0.0
    if single:
        still_single = len(single) - bisect_left(single, _arrival(married))
        if still_single > min(0.3 * len(single), 3 + 0.08 * len(single)):
            return -4.0
        return 2.5 if len(married) > 2 or len(known) <= 20 else 0.0
    return float(bisect_left(known, married[0]) > 0.3 * len(known))
