"""One book with its names tied to people, who from here on are numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from talegraph.cast.aliases import Person, Roll
from talegraph.cast.names import Name, Naming
from talegraph.cast.narrators import Section
from talegraph.cast.prose import NARRATION, Prose
from talegraph.cast.usage import NARRATOR, heading_name, is_place_here

NOBODY = -1

_RECENT = 400  # tokens


@dataclass(frozen=True, eq=False)
class Stage:
    prose: Prose
    roll: Roll
    namings: list[tuple[Naming, int]]
    named: dict[int, int]  # the person at each token of a name
    genders: list[str]  # an animal that is mostly "it" is now and then "he"
    writers: list[int]  # for each token, who "I" would be outside speech
    readers: list[int]  # and who "you" would be
    fixed_speakers: dict[int, int]  # by utterance: from a play's headings and from corrections


def set_stage(
    prose: Prose, namings: Sequence[Naming], sections: Sequence[Section], roll: Roll, *, narrated: bool
) -> Stage:
    numbers = {person: number for number, person in enumerate(roll.people)}
    number_of = {name: numbers[person] for name, person in roll.owners.items()}
    placed = [(naming, numbers[person]) for naming, person in _place_names(prose, namings, roll)]
    writers = [number_of.get(NARRATOR, NOBODY) if narrated else NOBODY] * len(prose.tokens)
    readers = [NOBODY] * len(prose.tokens)
    for start, end, writer, reader in sections:
        writers[start:end] = [number_of.get(writer, NOBODY)] * (end - start)
        readers[start:end] = [number_of.get(reader, NOBODY) if reader else NOBODY] * (end - start)
    headings = {
        heading: heading_name(heading, roll.usages) for heading in {u.heading for u in prose.utterances}
    }
    return Stage(
        prose,
        roll,
        placed,
        {token: number for naming, number in placed for token in range(naming.start, naming.end)},
        ["he" if person.gender == "it" else person.gender for person in roll.people],
        writers,
        readers,
        {i: number_of.get(headings[u.heading], NOBODY) for i, u in enumerate(prose.utterances) if u.heading},
    )


def _place_names(prose: Prose, namings: Sequence[Naming], roll: Roll) -> list[tuple[Naming, Person]]:
    """Decide each use of a name. One that several people answer to goes to whichever is in the scene."""
    placed = []
    last_seen: dict[Person, int] = {}
    bearers = _bearers(roll)
    for naming in namings:
        person = roll.owners.get(naming.name)
        rivals = bearers.get(naming.name)
        if person and is_place_here(prose.tokens, naming, roll.usages[naming.name]):
            continue
        if rivals:
            recent = [rival for rival in rivals if naming.start - last_seen.get(rival, -_RECENT) < _RECENT]
            if not naming.name.parts and (naming.vocative and prose.voice[naming.head] != NARRATION):
                person = person if person in recent or roll.usages[naming.name].narrated > 2 else None
            elif recent and person not in recent and (person is None or recent[0].count * 8 > person.count):
                person = max(recent, key=lambda rival: last_seen[rival])
        if person:
            placed.append((naming, person))
            if not rivals or (len(rivals) == 1 and naming.name.parts):
                last_seen[person] = naming.start
    return placed


def _bearers(roll: Roll) -> Mapping[Name, list[Person]]:
    people = {
        name: list(dict.fromkeys(roll.owners[rival] for rival in rivals if rival in roll.owners))
        for name, rivals in roll.rivals.items()
    }
    return {name: found for name, found in people.items() if found and (found[1:] or not name.parts)}
