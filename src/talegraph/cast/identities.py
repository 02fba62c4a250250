"""Joining people whose names have little in common: a nickname, a role, a married name."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from math import inf

from talegraph.cast.aliases import Decision, Person, Roll
from talegraph.cast.clashes import title_clash
from talegraph.cast.evidence import Tally
from talegraph.cast.likeness import Likeness, likeness
from talegraph.cast.names import Name
from talegraph.cast.usage import NARRATOR, gender_hint
from talegraph.lexicon.people import genders_clash

_MARRIED = "the same woman before and after her marriage"
_HANDOVER = 10_000  # tokens: a few chapters


def join_by_evidence(roll: Roll) -> None:
    """Join people whose names are unlike, the best supported pair first."""
    proposals = [(_unlike_fit(roll, person, other).score, person, other) for person, other in _pairs(roll)]
    for score, first, second in sorted(proposals, key=lambda proposal: -proposal[0]):
        if score < -2:
            break
        person, other = (roll.owners[next(iter(one.names))] for one in (first, second))
        if person is other:
            continue
        person, other = (person, other) if person.count >= other.count else (other, person)
        fit = _unlike_fit(roll, person, other)
        roll.decisions.append(Decision(roll.main_name(other), roll.main_name(person), fit.score, fit.reason))
        if fit.score > 0:
            roll.merge(person, other, fit.reason)


def _pairs(roll: Roll) -> Iterator[tuple[Person, Person]]:
    """People whose names meet without being plainly opposed."""
    order = {person: index for index, person in enumerate(roll.people)}
    for person in roll.people:
        others = dict.fromkeys(
            roll.owners[other]
            for name in person.names
            for other, tally in roll.evidence.pairs[name].items()
            if other in roll.owners and tally.opposed < 1 + tally.stated + tally.near / 10
        )
        for name in person.names:
            if name.parts[1:] and person.gender == "she":
                others |= dict.fromkeys(roll.owners[each] for each in roll.register.by_given[name.parts[0]])
        for other in others:
            named = NARRATOR not in person.names and NARRATOR not in other.names
            if named and order[other] > order[person] and not genders_clash(person.gender, other.gender):
                yield person, other


def _unlike_fit(roll: Roll, person: Person, other: Person) -> Likeness:
    tally = roll.tally(person, other)
    if genders_clash(person.gender, other.gender) or tally.weight < -3:
        return Likeness(-inf, "")
    prior = max(*_grounds(roll, person, other, tally), *_grounds(roll, other, person, tally))
    return Likeness(prior.score + tally.weight, prior.reason)


def _grounds(roll: Roll, person: Person, other: Person, tally: Tally) -> Iterator[Likeness]:
    """Each way in which the first could be the second, with its odds before the evidence is weighed."""
    clash = title_clash(list(person.names), list(other.names), roll.usages)
    complete = _complete_each_other(roll, person, other)
    yield Likeness((-4.5 if complete else -9.0) - clash, "it is used in the same scenes, never of two people")
    if tally.stated:
        speeches = min(sum(roll.usages[name].spoken for name in each.names) for each in (person, other))
        plausible = complete or (tally.stated >= 1 and speeches < 5 * tally.stated)
        yield Likeness(-4.0 if plausible else -8.0, "the text gives it as another name")
    if tally.near and (alike := _familiar(roll, person, other)):
        yield alike._replace(score=alike.score - 0.5 - clash)
    if person.gender == other.gender == "she":
        if (marriage := _marriage_odds(roll, person, other)) is not None:
            yield Likeness(marriage + _complete_each_other(roll, other, person), _MARRIED)
        if _is_his_partner(roll, person, other):
            yield Likeness(0.0, "her husband's name")
        if _changed_surname(roll, person, other):
            yield Likeness(
                (1.0 if max(person.count, other.count) > 15 else -0.5)
                + min(0, _succession(roll, person, other)),
                _MARRIED,
            )
    if _is_epithet(roll, person, tally):
        yield Likeness(
            (-1.9 if tally.near > 20 else -2.6) - clash, "a description that takes turns with their name"
        )
    addressed = sum(roll.usages[name].addressed for name in person.names)
    if tally.answered >= max(4, addressed / 5) and not tally.opposed and tally.together < tally.near / 20:
        yield Likeness(-3.5 - min(clash, 3), "they answer to it")
    if _is_only_a_greeting(roll, person, tally):
        hint = gender_hint(roll.main_name(person))
        gender = person.gender or ("she" if hint > 0 else other.gender)
        likely = (complete and person.gender) or (tally.answered > 2 and not tally.opposed)
        yield Likeness((-1.5 if likely and gender == other.gender else -3.0) - clash, "they answer to it")


def _familiar(roll: Roll, person: Person, other: Person) -> Likeness | None:
    """How well the only name that one person has, with or without a title, fits the other."""
    name = roll.main_name(person)
    own = [each for each in person.names if not roll.register.is_wife_of(each)]
    if len(name.parts) == 1 and all(each.parts in ((), name.parts) for each in own):
        return likeness(name, list(other.names), other.gender, roll.register)
    return None


def _changed_surname(roll: Roll, wife: Person, maiden: Person) -> bool:
    """Whether two women have one given name, and the book has a Mrs. of the surname of the first."""
    theirs = {name.parts[0] for name in maiden.names if name.parts[1:] and not roll.register.is_wife_of(name)}
    return any(
        name.parts[1:]
        and name.parts[0] in theirs
        and name.title != "miss"
        and Name("mrs", name.parts[-1:]) in roll.owners
        for name in wife.names
    )


def _marriage_odds(roll: Roll, wife: Person, maiden: Person) -> float | None:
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


def _positions(roll: Roll, person: Person, title: str | None = None) -> list[float]:
    names = [name for name in person.names if title in (None, name.title)]
    return sorted(position for name in names for position in roll.usages[name].positions)


def _gives_way(roll: Roll, wife: Person, maiden: Person) -> bool:
    """Whether a Miss vanishes from the book just as a Mrs. enters it."""
    married, known = _positions(roll, wife), _positions(roll, maiden)
    if len(married) < 8 or len(_positions(roll, maiden, "miss")) < 8:
        return False
    arrival = married[len(married) // 10]
    before = bisect_left(known, arrival)
    return before > 0.85 * len(known) and arrival - known[before - 1] < _HANDOVER


def _is_his_partner(roll: Roll, wife: Person, woman: Person) -> bool:
    """Whether "Mrs. Charles Reed" is the untitled woman who is paired with Charles more than any other."""
    name = roll.main_name(wife)
    husband = roll.owners.get(Name("", name.parts)) or roll.owners.get(Name("mr", name.parts))
    if (
        not husband
        or not roll.register.is_wife_of(name)
        or any(each.title in ("mrs", "miss") for each in woman.names)
    ):
        return False
    partners: dict[Person, float] = defaultdict(float)
    for own in husband.names:
        for other, tally in roll.evidence.pairs[own].items():
            if other in roll.owners and roll.owners[other].gender == "she":
                partners[roll.owners[other]] += tally.opposed + tally.wedded
    return partners[woman] >= max(3, *partners.values())


def _succession(roll: Roll, wife: Person, maiden: Person) -> float:
    """A woman stops being "Miss" when she starts being "Mrs.", and that is seldom on her first page."""
    married, single = _positions(roll, wife, "mrs"), _positions(roll, maiden, "miss")
    known = _positions(roll, maiden)
    if not married:
        return 0.0
    if single:
        still_single = len(single) - bisect_left(single, married[len(married) // 10])
        if still_single > min(0.3 * len(single), 3 + 0.08 * len(single)):
            return -4.0
        return 2.5 if married[2:] or not known[20:] else 0.0
    return float(bisect_left(known, married[0]) > 0.3 * len(known))


def _is_epithet(roll: Roll, person: Person, tally: Tally) -> bool:
    """Whether a role such as "the manager" keeps coming close to a name, yet hardly ever in its sentence."""
    shadows = tally.near > 0.3 * person.count and tally.together + tally.opposed < tally.near / 20
    return shadows and all(roll.usages[name].is_role for name in person.names)


def _is_only_a_greeting(roll: Roll, person: Person, tally: Tally) -> bool:
    """Whether someone is spoken to but never narrated, while another keeps answering."""
    if tally.answered < 2:
        return False
    usages = [roll.usages[name] for name in person.names]
    addressed, narrated = sum(u.addressed for u in usages), sum(u.narrated for u in usages)
    silent = not any(usage.spoken for usage in usages)
    return silent and narrated <= 0.25 * person.count + 1 and 3 * tally.answered >= addressed


def _complete_each_other(roll: Roll, person: Person, other: Person) -> bool:
    """Whether one has only a role, or only a given name where the other has only a titled surname."""
    if all(roll.usages[name].is_role or not name.parts for name in person.names):
        return True
    if any(name.parts[1:] or name.title in ("mr", "mrs") for name in person.names):
        return False
    surnames = {name.parts for name in other.names if name.title and not name.parts[1:]}
    return all(
        not name.parts or name.parts in surnames or roll.register.is_wife_of(name) for name in other.names
    )
