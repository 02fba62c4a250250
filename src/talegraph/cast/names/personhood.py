"""Which names are those of characters, and not of places, families, ships, oaths or authors."""

import re
from collections.abc import Mapping

from talegraph.cast.names.mentions import Name, NameMention
from talegraph.cast.names.usage import SHORT_TEXT, Usage, gender_hint
from talegraph.english.people.bystanders import CALENDAR, CELEBRITIES, FORMS_OF_ADDRESS, OATHS
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.titles import COMMON_TITLES, TITLES
from talegraph.records.reading import Tokens

_REGNAL = re.compile("[ivx]+|first|second|third|fourth|fifth|sixth|seventh|eighth|great")  # "Charles II"
_PLACE_PREPOSITIONS = frozenset("in at near into from".split())
_SAINTS = ("St.", "St ", "Saint ", "San ")
_MOST_PARTS = 4  # a longer run of capitals is a list or a heading


def personal_names(usages: Mapping[Name, Usage], size: int) -> set[Name]:
    """The names of people and of creatures that act like people, in a text of `size` tokens."""
    surnames = {
        name.parts[-1]
        for name, usage in usages.items()
        if name.parts and (name.title or (name.parts[1:] and usage.as_person > usage.as_place))
    }
    names = {name for name in usages if _is_personal(name, usages, surnames, short=size < SHORT_TEXT)}
    parts = {part for name in names if name.title or name.parts[1:] for part in name.parts} - OATHS
    roles = {name.parts or (name.title,) for name in names if usages[name].is_role and usages[name].spoken}
    for name, usage in usages.items():
        if name.title:
            known = bool(name.parts) and usage.is_role and (name.title,) in roles  # "the Queen of Hearts"
        elif name.parts[1:]:
            known = name.parts[-1:] in roles and usage.articles > 2 * usage.as_place  # "the Cheshire Cat"
            known |= Name("miss", name.parts[-1:]) in names and gender_hint(name) > 0 and not usage.as_place
        else:
            known = name.parts[0] in parts and _may_be_person(usage, short=size < SHORT_TEXT)
        if known or (name.parts and not names.isdisjoint(usage.nicknames)):
            names.add(name)
    return names


def _may_be_person(usage: Usage, *, short: bool) -> bool:
    placelike = max(usage.as_place, 3 * usage.located) > usage.as_person
    if placelike or usage.is_role or usage.as_adjective == usage.count:
        return False
    return short or usage.as_person > 0


def _is_personal(name: Name, usages: Mapping[Name, Usage], surnames: set[str], *, short: bool) -> bool:
    usage = usages[name]
    if not name.parts and name.title in COMMON_TITLES:
        return usage.spoken >= 5
    if usage.spoken >= 2 + usage.count / 50:
        return True
    if not name.parts:
        return usage.as_title < usage.count
    if _is_malformed(name, usage) or _is_plural(name.parts[-1], usage, surnames, usages):
        return False
    if name.title:
        return 2 * usage.as_place <= usage.count and name.parts[-1] not in OATHS
    if usage.spoken > usage.count / 10:
        return True
    if _is_bystander(name, usage):
        return False
    if usage.is_role:
        return _is_acting_role(name, usage, short=short)
    if short and usage.did >= max(1, usage.located, usage.as_place / 3):
        return True
    if _is_place(usage) or 2 * usage.as_adjective > usage.count:
        return False
    namelike = name.parts[0] in GIVEN_NAME_GENDERS or name.parts[-1] in surnames
    return (namelike and 2 * usage.core >= usage.count) or 3 * (usage.as_person + usage.acted) >= usage.count


def _is_malformed(name: Name, usage: Usage) -> bool:
    first, last = name.parts[0], name.parts[-1]
    letter = len(last) == 1 and not (name.title in ("mr", "mrs", "miss", "dr") and usage.count > 1)
    monarch = len(name.parts) > 1 and _REGNAL.fullmatch(last) is not None
    several = len(name.parts) > 1 and first.endswith("s") and first[:-1] in TITLES  # "Captains"
    return monarch or several or letter or len(name.parts) > _MOST_PARTS or usage.as_title == usage.count


def _is_bystander(name: Name, usage: Usage) -> bool:
    last = name.parts[-1]
    ordinary = name.parts[0] in GIVEN_NAME_GENDERS and last not in CELEBRITIES and not usage.articles
    if ordinary and (usage.core or name.parts[1:]):
        return False
    saint = not name.parts[1:] and not usage.core and any(s.startswith(_SAINTS) for s in usage.spellings)
    takes_part = usage.acted + usage.addressed >= 3 or (usage.did > 1 and last in GIVEN_NAME_GENDERS)
    cited = last in CELEBRITIES and not takes_part
    return saint or cited or last in OATHS or last in CALENDAR or last in FORMS_OF_ADDRESS


def _is_acting_role(name: Name, usage: Usage, *, short: bool) -> bool:
    if name.parts[0] in GIVEN_NAME_GENDERS and name.parts[1:] and not usage.acted:
        return False  # "the Mary Rose" is a ship
    if short:
        return usage.acted > 0 or (2 * usage.as_person > usage.count and usage.core > 0)
    return usage.acted >= 2 + usage.count / 10 or (usage.spoken > 0 and usage.acted > 1)


def _is_plural(last: str, usage: Usage, surnames: set[str], usages: Mapping[Name, Usage]) -> bool:
    """A family or a nation: "the Bennets", "Russians". Jones and Collins are neither."""
    stems = [last[:-1], last[:-2]] if last.endswith("s") else [last[:-2] + "an"] * last.endswith("men")
    treated_as_one = usage.spoken or usage.addressed or usage.she + usage.he > 1
    single = last in GIVEN_NAME_GENDERS or last in surnames or treated_as_one
    if any(stem in surnames or Name("", (stem,)) in usages for stem in stems):
        return usage.is_role or 2 * usage.as_plural > usage.count or not single
    return 2 * usage.as_plural > usage.count and (usage.is_role or not (single or usage.acted))


def _is_place(usage: Usage) -> bool:
    alive = usage.acted + usage.addressed + usage.spoken
    return usage.as_place > usage.as_person + alive or usage.located > max(2 * alive, usage.count / 5)


def is_place_here(tokens: Tokens, naming: NameMention, usage: Usage) -> bool:
    """Whether a name that is both a person's and a place's means the place: "born in Florence"."""
    if naming.name.title or naming.kind in ("PER", ""):
        return False
    return 5 * usage.as_place > usage.count and tokens.lower[naming.start - 1] in _PLACE_PREPOSITIONS
