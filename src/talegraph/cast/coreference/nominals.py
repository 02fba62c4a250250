"""Who is meant by "her mother", "his wife" or "the old lady", decided once for the whole book."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from talegraph.cast.aliases.grouping import Person
from talegraph.cast.coreference.discourse import Choice, Glossary, Phrase, Referents
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.english.people.nouns import KIN, VAGUE_NOUNS

_ONLY_ONE = frozenset({"mother", "father", "wife", "husband"})
_STATED = 4.0  # the votes of "her mother, Mrs. Bright", where a link of the reader's has about one
_BEFORE, _AFTER = 60, 30  # tokens that count as close by


def find_glossary(stage: ResolvedNames, referents: Referents) -> Glossary:
    """Pool what each phrase was taken to mean where it stood, with what surnames and titles suggest."""
    lower = stage.prose.tokens.lower
    phrases = {
        t: p for t, p in referents.phrases.items() if p[1].count(" ") > 1 or lower[t] not in VAGUE_NOUNS
    }
    uses, households = Counter(phrases.values()), _households(stage)
    votes, stated = _local_votes(stage, referents, phrases)
    glossary: dict[Phrase, Choice] = {}
    # Nobody is both mother and wife to one man, so the text's better supported claim goes first.
    support = {phrase: max(votes[phrase].values(), default=0) / (2 + uses[phrase]) for phrase in uses}
    taken: set[tuple[int, int]] = set()
    for phrase in sorted(uses, key=lambda phrase: -support[phrase]):
        owner, noun = phrase
        family = [p for p in _by_surname(stage, households, owner, noun) if (owner, p) not in taken]
        counts = votes[phrase] | {p: votes[phrase].get(p, 0) + 1 + uses[phrase] for p in family}
        person = max(counts, key=counts.__getitem__, default=NOBODY)
        if person == NOBODY or (owner != NOBODY and (owner, person) in taken):
            continue
        sure = person in family or (phrase, person) in stated
        majority = counts[person] > (0.5 if noun in _ONLY_ONE else 0.7) * sum(counts.values())
        if majority and counts[person] >= max(1 if sure or noun in _ONLY_ONE else 3, uses[phrase] / 5):
            glossary[phrase] = person, 0.9 if sure else 0.75 if counts[person] > 5 else 0.5
            taken.add((owner, person))
    return glossary


def _local_votes(
    stage: ResolvedNames, referents: Referents, phrases: Mapping[int, Phrase]
) -> tuple[dict[Phrase, dict[int, float]], set[tuple[Phrase, int]]]:
    """The votes for each phrase, and the meanings that the text states by apposition."""
    votes: dict[Phrase, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    stated = set()
    for token, phrase in phrases.items():
        (owner, noun), person = phrase, referents.who[token]
        if person > NOBODY and person != owner:
            apposed = referents.confidence.get(token, 1) == 1 and owner != NOBODY
            votes[phrase][person] += _STATED if apposed else 0.7 if noun in _ONLY_ONE else 1.0
            if apposed:
                stated.add((phrase, person))
        if noun in _ONLY_ONE:
            for elder in sorted(_elders_near(stage, token, KIN[noun].gender) - {owner}):
                votes[phrase][elder] += 0.4
    return votes, stated


def apply_glossary(referents: Referents, glossary: Glossary) -> None:
    """Put a name to each unnamed person whom the glossary knows, and so to the pronouns that went to them."""
    unmasked = {
        referents.who[token]: glossary[phrase][0]
        for token, phrase in referents.phrases.items()
        if phrase in glossary and referents.who[token] < NOBODY
    }
    for token, person in referents.who.items():
        referents.who[token] = unmasked.get(person, person)
    for odds in referents.odds.values():
        for stranger in [person for person in odds if person in unmasked]:
            odds[unmasked[stranger]] = odds.get(unmasked[stranger], 0.0) + odds.pop(stranger)


def _elders_near(stage: ResolvedNames, token: int, gender: str) -> set[int]:
    """The people of a parent's or spouse's standing who are named close by."""
    near = {stage.named.get(other, NOBODY) for other in range(token - _BEFORE, token + _AFTER)} - {NOBODY}
    return {
        person
        for person in near
        if stage.genders[person] == gender
        and stage.roll.main_name(stage.roll.people[person]).title not in ("", "miss")
    }


def _surnames(person: Person) -> list[str]:
    names = (name for name in person.names if name.parts[1:] or (name.parts and name.title in ("mr", "mrs")))
    return list(dict.fromkeys(name.parts[-1] for name in names))


def _households(stage: ResolvedNames) -> dict[tuple[str, str], int]:
    """The Mr. and the Mrs. of each surname."""
    numbers = {person: number for number, person in enumerate(stage.roll.people)}
    return {
        (name.title, name.parts[0]): numbers[person]
        for name, person in stage.roll.owners.items()
        if name.title in ("mr", "mrs") and len(name.parts) == 1
    }


def _by_surname(
    stage: ResolvedNames, households: dict[tuple[str, str], int], owner: int, relation: str
) -> list[int]:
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
