"""Who is meant by "her mother" or "his wife", decided once for the whole book."""

from collections import Counter, defaultdict

from talegraph.cast.aliases import Person
from talegraph.cast.references import Referents, Relatives
from talegraph.cast.stage import NOBODY, Stage
from talegraph.lexicon.people import KIN

_ONLY_ONE = frozenset({"mother", "father", "wife", "husband"})


def find_relatives(stage: Stage, referents: Referents) -> Relatives:
    """Pool what each kin noun was taken to mean where it stood, with what surnames and titles suggest."""
    votes: dict[tuple[int, str], Counter[int]] = defaultdict(Counter)
    uses: Counter[tuple[int, str]] = Counter()
    for token, owner in referents.possessors.items():
        key = owner, KIN[stage.prose.tokens.lower[token]].relation
        uses[key] += 1
        if (person := referents.who[token]) > NOBODY and person != owner:
            votes[key][person] += 1
    households = _households(stage)
    for key in uses:
        for person in _by_surname(stage, households, *key):
            votes[key][person] += 1 + min(4, uses[key] // 2)
    relatives: dict[tuple[int, str], int] = {}
    taken = set()
    for (owner, relation), counts in sorted(votes.items(), key=lambda item: -max(item[1].values())):
        person, count = counts.most_common(1)[0]
        enough = count > 0.5 * counts.total() if relation in _ONLY_ONE else count > 0.75 * counts.total()
        if enough and 5 * count >= uses[owner, relation] and (owner, person) not in taken:
            relatives[owner, relation] = person
            taken.add((owner, person))
    return relatives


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
