"""Joining people whose names have little in common: a nickname, a role, a married name."""

from collections.abc import Iterator
from math import inf

from talegraph.cast.aliases.constraints import title_clash
from talegraph.cast.aliases.evidence import Tally
from talegraph.cast.aliases.grouping import AliasClusters, Decision, Person
from talegraph.cast.aliases.marriages import marriage_grounds
from talegraph.cast.aliases.name_features import Likeness, likeness
from talegraph.cast.names.usage import NARRATOR, gender_hint
from talegraph.english.people.nouns import genders_clash

_WORTH_A_LOOK = -2  # the least score of a proposal, which merges before it may yet raise
_OFTEN = 25  # uses of a name, or meetings of two


def join_by_evidence(roll: AliasClusters) -> None:
    """Join people whose names are unlike, the best supported pair first."""
    proposals = [(_unlike_fit(roll, person, other).score, person, other) for person, other in _pairs(roll)]
    for score, first, second in sorted(proposals, key=lambda proposal: -proposal[0]):
        if score < _WORTH_A_LOOK:
            break
        person, other = (roll.owners[next(iter(one.names))] for one in (first, second))
        if person is other:
            continue
        person, other = (person, other) if person.count >= other.count else (other, person)
        fit = _unlike_fit(roll, person, other)
        roll.decisions.append(Decision(roll.main_name(other), roll.main_name(person), fit.score, fit.reason))
        if fit.score > 0:
            roll.merge(person, other, fit.reason)


def note_alternating(roll: AliasClusters) -> None:
    """A given name and a titled surname that fill the same scenes, yet never meet, may be one person.

    That is too little to merge them on, so it is only put down as a close decision.
    """
    for person, other in _pairs(roll):
        if person.gender != other.gender or min(person.count, other.count) < _OFTEN:
            continue
        tally = roll.tally(person, other)
        alternate = tally.near >= _OFTEN and tally.together + tally.opposed <= tally.near / 20
        if alternate and _is_given_name_of(roll, person, other) != _is_given_name_of(roll, other, person):
            reason = "they are used in the same scenes, hardly ever of two people"
            roll.decisions.append(Decision(roll.main_name(other), roll.main_name(person), -1.0, reason))


def _is_given_name_of(roll: AliasClusters, person: Person, other: Person) -> bool:
    untitled = not any(name.title or roll.usages[name].is_role for name in person.names)
    return untitled and bool(roll.main_name(other).title) and _complete_each_other(roll, person, other)


def _pairs(roll: AliasClusters) -> Iterator[tuple[Person, Person]]:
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


def _unlike_fit(roll: AliasClusters, person: Person, other: Person) -> Likeness:
    tally = roll.tally(person, other)
    if genders_clash(person.gender, other.gender) or tally.weight < -3:
        return Likeness(-inf, "")
    prior = max(*_grounds(roll, person, other, tally), *_grounds(roll, other, person, tally))
    return Likeness(prior.score + tally.weight, prior.reason)


def _grounds(roll: AliasClusters, person: Person, other: Person, tally: Tally) -> Iterator[Likeness]:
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
        yield from marriage_grounds(roll, person, other, _complete_each_other(roll, other, person))
    if _is_epithet(roll, person, tally):
        odds = -1.9 if tally.near > 20 else -2.6
        yield Likeness(odds - clash, "a description that takes turns with their name")
    addressed = sum(roll.usages[name].addressed for name in person.names)
    if tally.answered >= max(4, addressed / 5) and not tally.opposed and tally.together < tally.near / 20:
        yield Likeness(-3.5 - min(clash, 3), "they answer to it")
    if _is_only_a_greeting(roll, person, tally):
        hint = gender_hint(roll.main_name(person))
        gender = person.gender or ("she" if hint > 0 else other.gender)
        likely = (complete and person.gender) or (tally.answered > 2 and not tally.opposed)
        yield Likeness((-1.5 if likely and gender == other.gender else -3.0) - clash, "they answer to it")


def _familiar(roll: AliasClusters, person: Person, other: Person) -> Likeness | None:
    """How well the only name that one person has, with or without a title, fits the other."""
    name = roll.main_name(person)
    own = [each for each in person.names if not roll.register.is_wife_of(each)]
    if len(name.parts) == 1 and all(each.parts in ((), name.parts) for each in own):
        return likeness(name, list(other.names), other.gender, roll.register)
    return None


def _is_epithet(roll: AliasClusters, person: Person, tally: Tally) -> bool:
    """Whether a role such as "the manager" keeps coming close to a name, yet hardly ever in its sentence."""
    shadows = tally.near > 0.3 * person.count and tally.together + tally.opposed < tally.near / 20
    return shadows and all(roll.usages[name].is_role for name in person.names)


def _is_only_a_greeting(roll: AliasClusters, person: Person, tally: Tally) -> bool:
    """Whether someone is spoken to but never narrated, while another keeps answering."""
    if tally.answered < 2:
        return False
    usages = [roll.usages[name] for name in person.names]
    addressed, narrated = sum(u.addressed for u in usages), sum(u.narrated for u in usages)
    silent = not any(usage.spoken for usage in usages)
    return silent and narrated <= 0.25 * person.count + 1 and 3 * tally.answered >= addressed


def _complete_each_other(roll: AliasClusters, person: Person, other: Person) -> bool:
    """Whether one has only a role, or only a given name where the other has only a titled surname."""
    if all(roll.usages[name].is_role or not name.parts for name in person.names):
        return True
    if any(name.parts[1:] or name.title in ("mr", "mrs") for name in person.names):
        return False
    surnames = {name.parts for name in other.names if name.title and not name.parts[1:]}
    return all(
        not name.parts or name.parts in surnames or roll.register.is_wife_of(name) for name in other.names
    )
