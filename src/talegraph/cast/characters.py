"""People as the cast presents them: the name that a reader would use, and aliases with reasons."""

import re
from collections import Counter
from collections.abc import Sequence

from talegraph.cast.aliases.grouping import AliasClusters, Person
from talegraph.cast.names.mentions import Name
from talegraph.cast.names.usage import NARRATOR
from talegraph.english.folding import fold
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.titles import COMMON_TITLES
from talegraph.records.cast import Character

_INITIALS = re.compile(r"(\w\.)+|[IVX]+")
_DETERMINERS = ("the ", "my ", "le ", "la ")
_FAR_APART = 5000  # tokens


def spellings(roll: AliasClusters, name: Name) -> list[str]:
    """The ways in which a name is written, case aside, the commonest first."""
    if name == NARRATOR:
        return ["Narrator"]
    usage = roll.usages[name]
    counts: Counter[str] = Counter()
    for spelling, count in usage.spellings.items():
        spelling = " ".join(
            word.title() if word.isupper() and not _INITIALS.fullmatch(word) else word
            for word in spelling.split()
        )
        counts[re.sub("^The ", "the ", spelling)] += count
    distinct: dict[str, str] = {}
    for spelling, _ in counts.most_common():
        distinct.setdefault(spelling.casefold(), spelling)
    if not usage.is_role or (name.title in COMMON_TITLES and name.parts):
        return list(distinct.values())
    return [each if each.lower().startswith(_DETERMINERS) else f"the {each}" for each in distinct.values()]


def display_name(roll: AliasClusters, person: Person) -> str:
    """The commonest name, filled out to given name and surname if the book itself does that."""
    if person.chosen_name:
        return person.chosen_name
    counts = {name: roll.usages[name].count for name in person.names if name != NARRATOR} or {NARRATOR: 0}
    main = max(counts, key=lambda name: counts[name] * _formality(roll, name))
    if not main.title and len(main.parts) == 1:
        fuller = [name for name in counts if name != main and main.parts[0] in name.parts]
        whole = [name for name in fuller if name.parts[1:] and _is_filled_out(roll, person, name, main)]
        titled = [name for name in fuller if 3 * counts[name] > counts[main] and _formality(roll, name) >= 1]
        main = max(whole or titled or [main], key=lambda name: (not name.title, counts[name]))
        if main in whole and main.title in ("mr", "miss"):
            return spellings(roll, main)[0].split(" ", 1)[-1]
    return spellings(roll, main)[0].removeprefix("aunt ").removeprefix("uncle ")


def _is_filled_out(roll: AliasClusters, person: Person, name: Name, short: Name) -> bool:
    """Whether a full name is the book's own way of giving the short one, and not a stray run of capitals."""
    places, uses = roll.usages[name].positions, roll.usages[short].positions
    if name.title not in ("", "mr", "miss") and len(places) < 3:
        return False
    if name.parts[0] != short.parts[0]:
        return (name.parts[0] in GIVEN_NAME_GENDERS and len(uses) <= 60) or len(places) > 1
    has_surname = any(other.title and other.parts == name.parts[-1:] for other in person.names)
    family = len(roll.register.by_surname[name.parts[-1]]) > 2
    if has_surname or family or not places or len(uses) <= 8:
        return True
    introduces, recurs = places[0] < uses[2], places[-1] - places[0] > _FAR_APART
    return introduces or recurs


def _formality(roll: AliasClusters, name: Name) -> float:
    """What one use of a name counts for in choosing the one to show."""
    spelling = spellings(roll, name)[0]
    if not name.parts or not spelling[0].isupper():
        return 0.3 if name.parts and not spelling.islower() else 0.1
    return 2.5 if name.parts[1:] else 1.0


def describe(roll: AliasClusters, pronouns: Sequence[Counter[str]]) -> list[Character]:
    """A Character for each person. `pronouns` counts the ones that were tied to each."""
    characters = {}
    taken: Counter[str] = Counter()
    for number, person in sorted(enumerate(roll.people), key=lambda item: -item[1].count):
        name = display_name(roll, person)
        slug = re.sub(r"\W+", "-", fold(name).replace("'", "")).strip("-") or "character"
        taken[slug] += 1
        names = sorted(person.names, key=lambda name: -roll.usages[name].count)
        reasons = {alias: person.names[n] for n in names for alias in spellings(roll, n)}
        characters[number] = Character(
            id=slug if taken[slug] == 1 else f"{slug}--{taken[slug]}",
            name=name,
            aliases=tuple(reasons),
            pronouns=person.gender
            or ("" if NARRATOR in person.names else _usual_pronoun(person, pronouns[number])),
            narrator=NARRATOR in person.names,
            reasons=tuple((alias, reason) for alias, reason in reasons.items() if reason),
        )
    return [characters[number] for number in range(len(characters))]


def _usual_pronoun(person: Person, pronouns: Counter[str]) -> str:
    enough = max(0.75 * pronouns.total(), person.count / 4)
    return next((word for word, count in pronouns.items() if count > enough), "")
