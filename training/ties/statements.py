"""Tiny stories in which one sentence states a tie, or only seems to. They teach what little is worth."""

from collections.abc import Iterator
from random import Random

from talegraph.english.people.roles import ROLES
from talegraph.story.ties.kinds import oriented
from training.cast.markup import Person, Story, mark_names

_NAMES = {
    "she": "Nora Imogen Priya Helen Rosa Martha Chloe Judith Alice Grace".split(),
    "he": "Owen Felix Marcus Peter Samuel Hugh Victor Walter Daniel Simon".split(),
}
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
_FILLERS = (
    "",
    "",
    "{C} waited outside. {B} gave {C} the key.",
    "It was raining. {A} spoke to {C} about the bus.",
    '"Is it far?" asked {B}. "Not very," said {A}. {C} followed them.',
)


def statements() -> Iterator[Story]:
    random = Random(0)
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
        if kind in ("spouse", "betrothed", "suitor") and random.random() < 0.85:
            genders[1] = "she" if genders[0] == "he" else "he"
        places = random.sample(range(len(_NAMES["she"])), 3)
        names = {id_: _NAMES[gender][place] for id_, gender, place in zip("ABC", genders, places)}
        their = "her" if genders[1] == "she" else "his"
        text = f"{form} {random.choice(_FILLERS)}".format(**names, role=word, their=their).strip()
        story = Story(f"statement-{number}", text + "\n")
        story.people = {id_: Person(gender, (names[id_],)) for id_, gender in zip("ABC", genders)}
        if kind:
            story.ties = [("A", "B", kind, tone) if tone else (*oriented("A", "B", kind), "")]
        mark_names(story)
        yield story
