"""People as the cast presents them: the name that a reader would use, aliases with reasons, and doubts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp, log

from talegraph.cast.aliases import Person, Roll
from talegraph.cast.names import Name
from talegraph.cast.usage import NARRATOR
from talegraph.lexicon.folding import fold
from talegraph.lexicon.given_names import GIVEN_NAME_GENDERS
from talegraph.lexicon.titles import COMMON_TITLES
from talegraph.records.cast import Character, Doubt

_MOST_DOUBTS = 40
_INITIALS = re.compile(r"(\w\.)+|[IVX]+")


def spellings(roll: Roll, name: Name) -> list[str]:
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
    needs_article = usage.is_role and not (name.title in COMMON_TITLES and name.parts)
    return [
        f"the {spelling}"
        if needs_article and not spelling.lower().startswith(("the ", "my ", "le ", "la "))
        else spelling
        for spelling in distinct.values()
    ]


def display_name(roll: Roll, person: Person) -> str:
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


def _is_filled_out(roll: Roll, person: Person, name: Name, short: Name) -> bool:
    """Whether a full name is the book's own way of giving the short one, and not a stray run of capitals."""
    places, uses = roll.usages[name].positions, roll.usages[short].positions
    if name.title not in ("", "mr", "miss") and not places[2:]:
        return False
    if name.parts[0] != short.parts[0]:
        return (name.parts[0] in GIVEN_NAME_GENDERS and not uses[60:]) or len(places) > 1
    has_surname = any(other.title and other.parts == name.parts[-1:] for other in person.names)
    family = len(roll.register.by_surname[name.parts[-1]]) > 2
    return (
        has_surname
        or family
        or not places
        or not uses[8:]
        or places[0] < uses[2]
        or places[-1] - places[0] > 5000
    )


def _formality(roll: Roll, name: Name) -> float:
    spelling = spellings(roll, name)[0]
    if not name.parts or not spelling[0].isupper():
        return 0.3 if name.parts and not spelling.islower() else 0.1
    return 2.5 if name.parts[1:] else 1.0


def describe(roll: Roll, pronouns: Sequence[Counter[str]]) -> list[Character]:
    """A Character for each person. `pronouns` counts the ones that were tied to each."""
    characters = {}
    taken: Counter[str] = Counter()
    for number, person in sorted(enumerate(roll.people), key=lambda item: -item[1].count):
        name = display_name(roll, person)
        slug = re.sub(r"\W+", "-", fold(name).replace("'", "")).strip("-") or "character"
        taken[slug] += 1
        names = sorted(person.names, key=lambda name: -roll.usages[name].count)
        reasons = {alias: person.names[n] for n in names for alias in spellings(roll, n)}
        used = [
            word
            for word, count in pronouns[number].items()
            if count > max(0.75 * pronouns[number].total(), person.count / 4)
        ]
        characters[number] = Character(
            id=slug if taken[slug] == 1 else f"{slug}--{taken[slug]}",
            name=name,
            aliases=tuple(reasons),
            pronouns=person.gender or ("" if NARRATOR in person.names else "".join(used)),
            narrator=NARRATOR in person.names,
            reasons=tuple((alias, reason) for alias, reason in reasons.items() if reason),
        )
    return [characters[number] for number in range(len(characters))]


def find_doubts(roll: Roll) -> tuple[Doubt, ...]:
    """The close decisions, weighed by how many mentions would move if they were reversed."""
    doubts: dict[tuple[str, ...], Doubt] = {}
    for doubt in sorted(_doubts(roll), key=lambda doubt: -doubt.weight):
        doubts.setdefault(tuple(sorted(doubt.names)), doubt)
    return tuple(doubts.values())[:_MOST_DOUBTS]


def _doubts(roll: Roll) -> Iterator[Doubt]:
    for name, other, score, reason in roll.decisions:
        if name not in roll.owners or other not in roll.owners or not -1.5 < score < 3:
            continue
        person, owner = roll.owners[name], roll.owners[other]
        alias, theirs = spellings(roll, name)[0], display_name(roll, owner)
        moved = roll.usages[name].count if person is owner else min(person.count, owner.count)
        weight = round(log(1 + moved) / (1 + exp(abs(score))), 3)
        if person is owner and score > 0 and name != roll.main_name(person):
            yield Doubt("split", (alias,), f"taken for {theirs}: {reason}", weight)
        elif person is not owner:
            yield Doubt(
                "merge",
                (theirs, display_name(roll, person)),
                f"kept apart; in favour of a merge: {reason}",
                weight,
            )
