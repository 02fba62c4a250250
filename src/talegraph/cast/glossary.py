"""Who is meant by "her mother", "his wife" or "the old lady", decided once for the whole book."""

from collections import Counter, defaultdict

from talegraph.cast.aliases import Person
from talegraph.cast.discourse import Glossary, Referents
from talegraph.cast.stage import NOBODY, Stage
from talegraph.lexicon.people import KIN, VAGUE_NOUNS

_ONLY_ONE = frozenset({"mother", "father", "wife", "husband"})


def find_glossary(stage: Stage, referents: Referents) -> Glossary:
    """Pool what each phrase was taken to mean where it stood, with what surnames and titles suggest."""
    lower = stage.prose.tokens.lower
    keys = {
        token: (owner, phrase)
        for token, (owner, phrase) in referents.phrases.items()
        if phrase.count(" ") > 1 or lower[token] not in VAGUE_NOUNS
    }
    uses = Counter(keys.values())
    votes: dict[tuple[int, str], dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for token, (owner, phrase) in keys.items():
        if (person := referents.who[token]) > NOBODY and person != owner:
            votes[owner, phrase][person] += 1 if token in referents.odds or phrase not in _ONLY_ONE else 0.7
        if phrase in _ONLY_ONE:
            for person in _elders_near(stage, token, KIN[phrase].gender) - {owner}:
                votes[owner, phrase][person] += 0.4
    households = _households(stage)
    for key, count in uses.items():
        for person in _by_surname(stage, households, *key):
            votes[key][person] += 1 + count
    glossary: dict[tuple[int, str], int] = {}
    taken = set()
    for (owner, phrase), counts in sorted(votes.items(), key=lambda item: -max(item[1].values())):
        person = max(counts, key=counts.__getitem__)
        majority = counts[person] > (0.5 if phrase in _ONLY_ONE else 0.7) * sum(counts.values())
        enough = counts[person] >= max(3 if owner == NOBODY else 1, uses[owner, phrase] / 5)
        if majority and enough and (owner == NOBODY or (owner, person) not in taken):
            glossary[owner, phrase] = person
            taken.add((owner, person))
    return glossary


def apply_glossary(referents: Referents, glossary: Glossary) -> None:
    """Put a name to each unnamed person whom the glossary knows, and so to the pronouns that went to them."""
    unmasked = {
        referents.who[token]: glossary[phrase]
        for token, phrase in referents.phrases.items()
        if phrase in glossary and referents.who[token] < NOBODY
    }
    for token, person in referents.who.items():
        referents.who[token] = unmasked.get(person, person)
    for odds in referents.odds.values():
        for stranger in [person for person in odds if person in unmasked]:
            odds[unmasked[stranger]] = odds.get(unmasked[stranger], 0.0) + odds.pop(stranger)


def _elders_near(stage: Stage, token: int, gender: str) -> set[int]:
    """The people of a parent's or spouse's standing who are named close by."""
    near = {stage.named.get(other, NOBODY) for other in range(token - 60, token + 30)} - {NOBODY}
    return {
        person
        for person in near
        if stage.genders[person] == gender
        and stage.roll.main_name(stage.roll.people[person]).title not in ("", "miss")
    }


def _surnames(person: Person) -> list[str]:
    names = (name for name in person.names if name.parts[1:] or (name.parts and name.title in ("mr", "mrs")))
    return list(dict.fromkeys(name.parts[-1] for name in names))


def _households(stage: Stage) -> dict[tuple[str, str], int]:
    """The Mr. and the Mrs. of each surname."""
    numbers = {person: number for number, person in enumerate(stage.roll.people)}
    return {
        (name.title, name.parts[0]): numbers[person]
        for name, person in stage.roll.owners.items()
        if name.title in ("mr", "mrs") and len(name.parts) == 1
    }


def _by_surname(stage: Stage, households: dict[tuple[str, str], int], owner: int, relation: str) -> list[int]:
    if relation not in _ONLY_ONE:
        return []
    person = stage.roll.people[owner]
    title = "mrs" if KIN[relation].gender == "she" else "mr"
    married = relation in ("wife", "husband")
    found = []
    for surname in _surnames(person):
        heads_house = owner in (households.get(("mr", surname)), households.get(("mrs", surname)))
        by_given_name = not stage.roll.main_name(person).title
        if heads_house if married else not heads_house or (by_given_name and person.gender == "he"):
            found.append(households.get((title, surname), owner))
    return [other for other in found if other != owner]
