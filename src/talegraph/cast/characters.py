"""People as the cast presents them: the name that a reader would use, and aliases with reasons."""

import re
from collections import Counter
from itertools import count

from talegraph.cast.aliases.people import AliasClusters, Person
from talegraph.cast.names.genders import GENDERS
from talegraph.cast.names.mentions import NARRATOR, READER, Name
from talegraph.cast.names.usage import NameTable
from talegraph.cast.resolved_names import ResolvedNames
from talegraph.english.folding import fold
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.titles import ARTICLES, COMMON_TITLES, NARRATORS_OWN, PLAIN_TITLES
from talegraph.records.cast import SURE, Character

_SHOUTED = re.compile(r"(?![IVX]+$)[^\W\d_]{3,}(?:['’-][^\W\d_]+)*|O['’]\w+|M[RS]\.?|DR\.?|OF|DE")
_DETERMINERS = tuple(f"{word} " for word in (*ARTICLES, NARRATORS_OWN))
_VOICES = {NARRATOR.parts: "Narrator", READER.parts: "You"}


def spellings(table: NameTable, name: Name) -> list[str]:
    """The ways in which a name is written, case aside, the commonest first."""
    if name not in table.rows:
        return [_VOICES[name.parts]]
    distinct: dict[str, str] = {}
    for spelling, _ in sorted(
        table.spellings[table.rows[name]].items(), key=lambda s: (s[0].isupper(), -s[1])
    ):
        if spelling.isupper():
            spelling = " ".join(
                word.title() if _SHOUTED.fullmatch(word) else word for word in spelling.split()
            )
        distinct.setdefault(spelling.casefold(), re.sub("^The ", "the ", spelling))
    uses = table.count(name) - table.count(name, "addressed")
    if 2 * table.count(name, "after the") <= uses or (name.title in COMMON_TITLES and name.parts):
        return list(distinct.values())
    whole = (each if each.lower().startswith(_DETERMINERS) else f"the {each}" for each in distinct.values())
    return list({each.casefold(): each for each in reversed(list(whole))}.values())[::-1]


def display_names(clusters: AliasClusters) -> dict[Person, str]:
    """Corrections go by these, so the second of two who would have the same is numbered."""
    shown, taken = {}, Counter[str]()
    for person in sorted(clusters.people, key=lambda person: (not person.chosen_name, -person.count)):
        name = person.chosen_name or _usual_name(clusters, person)
        taken[fold(name)] += 1
        shown[person] = (
            name if person.chosen_name or taken[fold(name)] == 1 else f"{name} ({taken[fold(name)]})"
        )
    return shown


def _usual_name(clusters: AliasClusters, person: Person) -> str:
    """The commonest name, filled out to given name and surname if the book itself surely does that."""
    table = clusters.table
    counts = {name: table.count(name) for name in person.names}
    main = max(counts, key=lambda name: counts[name] * _formality(table, name))
    if not main.title and len(main.parts) == 1:
        fuller = [name for name in counts if name != main and main.parts[0] in name.parts]
        whole = [
            name
            for name in fuller
            if name.parts[1:]
            and clusters.chances[name] >= SURE
            and (name.parts[0] == main.parts[0] or _is_attested(table, name))
            and (name.title in ("", *PLAIN_TITLES) or counts[name] > 2)
        ]
        titled = [name for name in fuller if 3 * counts[name] > counts[main] and _formality(table, name) >= 1]
        main = max(whole or titled or [main], key=lambda name: (not name.title, counts[name]))
        if main in whole and main.title in PLAIN_TITLES:
            return spellings(table, main)[0].split(" ", 1)[-1]
    return spellings(table, main)[0].removeprefix("aunt ").removeprefix("uncle ")


def _is_attested(table: NameTable, name: Name) -> bool:
    """In speech, a word of dialect or an oath before a name can pass for a given name."""
    return name.parts[0] in GIVEN_NAME_GENDERS or table.count(name, "narrated") > 0


def _formality(table: NameTable, name: Name) -> float:
    """What one use of a name counts for in choosing the one to show."""
    spelling = spellings(table, name)[0]
    if not name.parts or spelling.startswith(_DETERMINERS):
        return 0.1 if spelling.islower() else 0.3
    return 2.5 if name.parts[1:] else 1.0


def new_id(name: str, taken: set[str]) -> str:
    """It is added to those that are `taken`."""
    slug = re.sub(r"\W+", "-", fold(name).replace("'", "")).strip("-") or "character"
    found = next(
        id_ for number in count(1) if (id_ := slug if number == 1 else f"{slug}--{number}") not in taken
    )
    taken.add(found)
    return found


def describe(names: ResolvedNames, shown: dict[Person, str]) -> list[Character]:
    """A Character for each person. Pronouns that are not sure are left open."""
    table, taken = names.clusters.table, set[str]()
    ids = {person: new_id(name, taken) for person, name in shown.items()}
    characters = []
    for person, chances, reason in zip(names.people, names.genders, names.gender_reasons):
        ranked = sorted(person.names, key=lambda name: -table.count(name))
        reasons = {alias: person.names[name] for name in ranked for alias in spellings(table, name)}
        sure = chances.max() >= SURE
        characters.append(
            Character(
                id=ids[person],
                name=shown[person],
                aliases=tuple(reasons),
                pronouns=GENDERS[chances.argmax()] if sure else "",
                narrator=not names.clusters.narrators.isdisjoint(person.names),
                reasons=tuple((alias, why) for alias, why in reasons.items() if why),
                pronoun_confidence=round(float(chances.max()), 2) if sure else 0.0,
                pronoun_reason=reason if sure else "",
            )
        )
    return characters
