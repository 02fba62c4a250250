"""Tiny stories in which a sentence or two state a tie, or only seem to. They teach what little is worth."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from talegraph.english.people.roles import ROLES, role_for
from talegraph.story.ties.kinds import oriented
from training.cast.markup import Person, Story, mark_names

_NAMES = {
    "she": "Nora Imogen Priya Helen Rosa Martha Chloe Judith Alice Grace".split(),
    "he": "Owen Felix Marcus Peter Samuel Hugh Victor Walter Daniel Simon".split(),
}
_THEIR = {"she": "her", "he": "his"}
_WORDS = """mother father son daughter sister brother wife husband fiancée fiancé grandmother grandfather
    grandson granddaughter aunt uncle niece nephew cousin guardian ward sister-in-law brother-in-law friend
    neighbour neighbour neighbor lover girlfriend boyfriend suitor enemy rival employer boss maid servant
    secretary teacher tutor pupil doctor lawyer colleague kinsman""".split()

# A is the one who is, or is not, B's {role}.
_TRUE = (
    "{A} was {B}'s {role}.",
    "{A} was the {role} of {B}.",
    "{B} met {their} {role} {A} at the station.",
    "{A}, {B}'s {role}, came at noon.",
    "{B}'s {role}, {A}, opened the door.",
    '"{A} is my {role}," said {B}.',
)
_UNTRUE = (
    "{A} was not {B}'s {role}.",
    "{A} was like a {role} to {B}.",
    "{A} had never met {B}'s {role}.",
    "{B} told {A} about {their} {role}.",
)
_DEEDS = {
    "{A} married {B} in June.": "spouse",
    "{A} was engaged to {B}.": "betrothed",
    "{A} proposed to {B}.": "suitor",
    "{A} hired {B} in the spring.": "master",
    "{A} adopted {B}.": "guardian",
    "{A} would never marry {B}.": None,
    "{A} saw {B}.": None,
    "{A} thanked {B}.": None,
    "{A} scolded {B}.": None,
}
_SIR = '"Yes, sir," said {B}. "Bring it," said {A}. "At once, sir," said {B}. "Go," said {A}. "Yes, sir."'
_FEELINGS = {
    "warm": "loved kissed praised comforted trusted admired embraced".split(),
    "hostile": "hated despised insulted threatened cursed mocked accused".split(),
}
_PLAIN_VERBS = "saw met followed visited answered watched".split()
_COUPLES = "spouse", "betrothed", "suitor"
_FILLERS = (
    "",
    "",
    "{C} waited outside. {B} gave {C} the key.",
    "It was raining. {A} spoke to {C} about the bus.",
    '"Is it far?" asked {B}. "Not very," said {A}. {C} followed them.',
)

# Two sentences from which a third tie follows: what C is to A and to B, and what A then is to B.
_FOLLOWING = [
    ("mother", "mother", "sibling"),
    ("father", "father", "sibling"),
    ("sister", "sister", "sibling"),
    ("brother", "brother", "sibling"),
    ("wife", "mother", "parent"),
    ("husband", "father", "parent"),
    ("daughter", "sister", "parent"),
    ("son", "brother", "parent"),
    ("daughter", "mother", "grandparent"),
    ("son", "father", "grandparent"),
    ("sister", "mother", "aunt or uncle"),
    ("brother", "father", "aunt or uncle"),
    ("sister", "wife", "in-law"),
    ("friend", "mother", None),
    ("doctor", "brother", None),
    ("sister", "neighbour", None),
    ("cousin", "friend", None),
]
_SURNAMES = "Reed Marsh Okafor Lind Varga Doyle".split()
_MEETINGS = (
    "{A} saw {B}. {B} spoke to {A}.",
    "{A} and {B} came at noon.",
    "{B} waited. {A} gave {B} the key.",
    "{A} met {B}. {C} watched {B}. {B} followed {A}.",
)
_ELDERS = "mamma mother mum papa father dad grandmother grandfather aunt uncle".split()
_CALLS = "Wait, {role}!", "Come here, {role}!", "Is it far, {role}?", "Good night, {role}!"


def statements() -> Iterator[Story]:
    yield from _of_two(Random(0))
    yield from _of_three(Random(0))
    yield from _of_couples(Random(0))
    yield from _of_families(Random(0))
    yield from _among_deeds(Random(0))
    yield from _by_address(Random(0))


def _names(random: Random, genders: Sequence[str]) -> dict[str, str]:
    places = random.sample(range(len(_NAMES["she"])), len(genders))
    return {id_: _NAMES[gender][place] for id_, gender, place in zip("ABCD", genders, places)}


def _story(name: str, text: str, names: Mapping[str, str], genders: Sequence[str], ties: list) -> Story:
    story = Story(f"statement-{name}", text.strip() + "\n")
    story.people = {id_: Person(gender, (names[id_],)) for id_, gender in zip("ABCD", genders)}
    story.ties = ties
    mark_names(story)
    return story


def _of_three(random: Random) -> Iterator[Story]:
    for number, (first, second, kind) in enumerate(_FOLLOWING * 6):
        gender = ROLES[first].gender or ROLES[second].gender or "she"
        other = "he" if gender == "she" else "she"
        genders = [
            other if ROLES[w].tie == "spouse" else random.choice(["she", "he"]) for w in (first, second)
        ]
        names, text, ties = _names(random, [*genders, gender]), [], []
        if kind in ("sibling", "parent") and random.random() < 0.4:
            surname = random.choice(_SURNAMES)
            names |= {id_: f"{names[id_]} {surname}" for id_ in "AB"}
        for id_, word, own in zip("AB", (first, second), genders):
            text.append(random.choice(_TRUE).format(A=names["C"], B=names[id_], role=word, their=_THEIR[own]))
            ties.append((*oriented("C", id_, ROLES[word].tie), ""))
        ties += [("A", "B", kind, "")] if kind else []
        yield _story(f"three-{number}", " ".join(text), names, [*genders, gender], ties)


def _of_couples(random: Random) -> Iterator[Story]:
    for number, surname in enumerate(_SURNAMES * 16):
        genders, is_couple = ["she", "he", random.choice(["she", "he"])], number % 4 > 0
        his = surname if is_couple else _SURNAMES[_SURNAMES.index(surname) - 1]
        names = _names(random, genders) | {"A": f"Mrs. {surname}", "B": f"Mr. {his}"}
        text = f"{random.choice(_MEETINGS)} {random.choice(_FILLERS)}".format(**names)
        yield _story(f"couple-{number}", text, names, genders, [("A", "B", "spouse", "")] * is_couple)


def _of_families(random: Random) -> Iterator[Story]:
    """Two children and their parents, of whose six ties only three are stated."""
    ties = [("A", "B", "sibling", ""), ("C", "D", "spouse", "")]
    ties += [(parent, child, "parent", "") for parent in "CD" for child in "AB"]
    for number, surname in enumerate(_SURNAMES * 8):
        genders = [*random.choices(["she", "he"], k=2), "she", "he"]
        names, gender_of = _names(random, genders), dict(zip("ABCD", genders))
        if number % 2:
            names |= {"A": f"{names['A']} {surname}", "C": f"Mrs. {surname}", "D": f"Mr. {surname}"}
        text = [
            random.choice(_TRUE).format(
                A=names[source],
                B=names[target],
                role=role_for(kind, gender_of[source]),
                their=_THEIR[gender_of[target]],
            )
            for source, target, kind, _ in (ties[0], random.choice(ties[2:4]), random.choice(ties[4:]))
        ]
        text.append(random.choice(_MEETINGS[:3]).format(A=names["C"], B=names[random.choice("ABD")]))
        yield _story(f"family-{number}", " ".join(random.sample(text, 4)), names, genders, ties)


def _among_deeds(random: Random) -> Iterator[Story]:
    """What one sentence states still stands when much else passes between the two."""
    verbs = _FEELINGS | {"mixed": _FEELINGS["warm"] + _FEELINGS["hostile"], "neutral": _PLAIN_VERBS}
    for number, word in enumerate(_WORDS * 5):
        role, is_true = ROLES[word], number >= len(_WORDS)
        tone = {"friend": "warm", "enemy": "hostile"}.get(role.tie) or random.choice(list(verbs))
        genders = [role.gender or random.choice(["she", "he"]), *random.choices(["she", "he"], k=2)]
        if role.tie in _COUPLES:
            genders[1] = "she" if genders[0] == "he" else "he"
        names = _names(random, genders)
        text = [
            random.choice(_TRUE if is_true else _UNTRUE).format(**names, role=word, their=_THEIR[genders[1]])
        ]
        for source, target in random.choices(["AB", "AB", "BA", "BA", "AC"], k=random.randint(5, 20)):
            text.append(f"{names[source]} {random.choice(verbs[tone] + _PLAIN_VERBS[:3])} {names[target]}.")
        random.shuffle(text)
        tie = oriented("A", "B", role.tie) if is_true else ("A", "B", "none")
        yield _story(f"deeds-{number}", "\n\n".join(text), names, genders, [(*tie, tone)])


def _by_address(random: Random) -> Iterator[Story]:
    for number, word in enumerate(_ELDERS * 5):
        genders = [ROLES[word].gender, *random.choices(["she", "he"], k=2)]
        names = _names(random, genders)
        calls = [f'"{call}" said {{B}} to {{A}}.' for call in random.sample(_CALLS, random.randint(2, 3))]
        text = "\n\n".join([*calls, random.choice(_FILLERS)]).format(**names, role=word)
        yield _story(f"address-{number}", text, names, genders, [("A", "B", ROLES[word].tie, "")])


def _of_two(random: Random) -> Iterator[Story]:
    sentences = [(form, word, ROLES[word].tie) for word in _WORDS for form in random.sample(_TRUE, 4)]
    sentences += [(random.choice(_UNTRUE), word, None) for word in _WORDS * 2]
    sentences += [(form, "friend", kind) for form, kind in _DEEDS.items()] * 6
    sentences += [(_SIR, "landlord", "master")] * 6
    toned = [(*sentence, "") for sentence in sentences]
    for tone, verbs in [*_FEELINGS.items()] * 20:
        deeds = [f"{{A}} {verb} {{B}}." for verb in random.sample(verbs, random.randint(3, 5))]
        toned.append((" ".join([*deeds, f"{{B}} {random.choice(verbs)} {{A}}."]), "friend", "none", tone))
    for number, (form, word, kind, tone) in enumerate(toned):
        genders = [ROLES[word].gender or random.choice(["she", "he"]), *random.choices(["she", "he"], k=2)]
        if kind in _COUPLES and random.random() < 0.85:
            genders[1] = "she" if genders[0] == "he" else "he"
        names, their = _names(random, genders), _THEIR[genders[1]]
        text = f"{form} {random.choice(_FILLERS)}".format(**names, role=word, their=their)
        ties = [("A", "B", kind, tone) if tone else (*oriented("A", "B", kind), "")] if kind else []
        yield _story(str(number), text, names, genders, ties)
