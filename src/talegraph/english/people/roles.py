"""What one person can be to another: kin, from `nouns.KIN`, and the ties of work and society."""

from typing import NamedTuple

from talegraph.english.people.nouns import KIN, NOUN_GENDERS


class Role(NamedTuple):
    name: str  # the plain word: "mother" for "mamma"
    gender: str
    tie: str
    category: str  # family, social or professional


# By category and tie.
_OTHERS = {
    ("family", "in-law"): """
        mother-in-law father-in-law sister-in-law brother-in-law daughter-in-law son-in-law""",
    ("family", "relative"): "kinsman kinswoman relative relation",
    ("social", "friend"): """
        friend chum pal buddy playmate playfellow schoolfellow schoolmate classmate roommate flatmate""",
    ("social", "neighbour"): "neighbour neighbor",
    ("social", "lover"): "lover sweetheart boyfriend girlfriend",
    ("social", "suitor"): "suitor admirer beau wooer",
    ("social", "enemy"): "enemy foe adversary antagonist persecutor tormentor",
    ("social", "rival"): "rival competitor opponent",
    ("professional", "master"): """
        master mistress employer boss chief patron patroness landlord landlady captain commander manager
        supervisor foreman""",
    ("professional", "servant"): """
        servant manservant maid maidservant housemaid valet footman butler housekeeper cook coachman groom
        gardener steward bailiff shepherd nurse clerk secretary assistant apprentice employee adjutant
        aide orderly tenant lodger""",
    (
        "professional",
        "teacher",
    ): "teacher tutor governess schoolmaster schoolmistress instructor mentor coach",
    ("professional", "pupil"): "pupil student disciple",
    ("professional", "adviser"): "doctor physician surgeon lawyer attorney solicitor agent confessor guide",
    ("professional", "client"): "client patient customer",
    ("professional", "colleague"): "colleague coworker workmate teammate shipmate messmate comrade",
}

_GENDERS = NOUN_GENDERS | {"boyfriend": "he", "girlfriend": "she"}

ROLES = {
    word: Role(kin.relation, kin.gender, kin.tie, "social" if kin.tie == "betrothed" else "family")
    for word, kin in KIN.items()
} | {
    word: Role(word, _GENDERS.get(word.split("-")[0], ""), tie, category)
    for (category, tie), words in _OTHERS.items()
    for word in words.split()
}

DOMESTICS = frozenset(
    """servant manservant maid maidservant housemaid valet footman butler housekeeper cook coachman groom
    gardener nurse""".split()
)

# Whoever does this to someone is, or becomes, this to them.
ROLE_VERBS = {
    **dict.fromkeys(("marry", "wed", "be married to"), "spouse"),
    **dict.fromkeys(("be engaged to", "be betrothed to"), "betrothed"),
    **dict.fromkeys(("hire", "employ"), "employer"),
    "work for": "employee",
    "adopt": "guardian",
    **dict.fromkeys(("court", "woo", "propose to", "ask to marry"), "suitor"),
    **dict.fromkeys(("date", "go out with"), "lover"),
    "befriend": "friend",
}

# Two who are called this together are so to each other: "they were friends", "the sisters".
MUTUAL = frozenset("sibling cousin friend neighbour lover enemy rival colleague".split())

CATEGORIES = {role.tie: role.category for role in ROLES.values()}

_OPPOSITES = {
    "parent": "child",
    "grandparent": "grandchild",
    "aunt or uncle": "niece or nephew",
    "guardian": "ward",
    "master": "servant",
    "teacher": "pupil",
    "adviser": "client",
    "suitor": "beloved",
}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_CONVERSE_WORDS = {
    **dict.fromkeys("employer boss manager supervisor foreman".split(), "employee"),
    **dict.fromkeys("employee clerk secretary assistant".split(), "employer"),
    **dict.fromkeys("landlord landlady".split(), "tenant"),
    **dict.fromkeys("tenant lodger".split(), "landlord"),
    **dict.fromkeys("captain commander chief".split(), "subordinate"),
    **dict.fromkeys("patron patroness".split(), "protégé"),
    **dict.fromkeys("doctor physician surgeon".split(), "patient"),
    "suitor": "courted by",  # "beloved" would say that she returns it
}


def converse(tie: str) -> str:
    """What the other is in return.

    >>> converse("parent"), converse("servant"), converse("cousin")
    ('child', 'master', 'cousin')
    """
    return _OPPOSITES.get(tie, tie)


def role_for(tie: str, gender: str) -> str:
    """The usual word for a tie.

    >>> role_for("sibling", "she"), role_for("parent", ""), role_for("guardian", "he")
    ('sister', 'parent', 'guardian')
    """
    if (tie in ROLES and tie not in ("child", "grandchild", "spouse")) or not gender:
        return tie
    words = (role.name for role in ROLES.values() if (role.tie, role.gender) == (tie, gender))
    return tie if tie == "in-law" else next(words, tie)


def converse_role(role: str, kind: str, gender: str) -> str:
    """The word for the other, whose tie is `kind`.

    >>> converse_role("mother", "child", "he"), converse_role("boss", "servant", "he")
    ('son', 'employee')
    """
    return _CONVERSE_WORDS.get(role) or role_for(kind, gender)
