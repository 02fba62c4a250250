"""Pronouns for people."""

from typing import NamedTuple

from talegraph.english.lists import words


class Pronoun(NamedTuple):
    person: int
    gender: str
    plural: bool = False


PRONOUNS = {
    word: pronoun
    for forms, pronoun in {
        "i me my mine myself": Pronoun(1, ""),
        "we us our ours ourselves": Pronoun(1, "", plural=True),
        "you your yours yourself thou thee thy thine thyself ye yer": Pronoun(2, ""),
        "she her hers herself": Pronoun(3, "she"),
        "he him his himself": Pronoun(3, "he"),
        "they them their theirs themselves": Pronoun(3, "", plural=True),
    }.items()
    for word in forms.split()
}

GENDERED_PRONOUNS = frozenset(word for word, pronoun in PRONOUNS.items() if pronoun.gender)

# As a subject or an object, each of these is a person.
PERSONAL_PRONOUNS = words(
    """i me you he him she her we us they them thee thou ye who whom myself yourself himself herself ourselves
    themselves somebody someone anybody anyone everybody everyone nobody"""
)
INDEPENDENT_POSSESSIVES = words("mine yours his hers ours theirs")
RECIPROCAL_PRONOUNS = words("each_other one_another")


def is_reflexive(word: str) -> bool:
    return word.endswith(("self", "selves"))


def forms_of(pronoun: str) -> frozenset[str]:
    """
    >>> sorted(forms_of("he"))
    ['he', 'him', 'himself', 'his']
    """
    return frozenset(word for word, each in PRONOUNS.items() if each == PRONOUNS[pronoun])


# What a character may be called.
PRONOUN_SETS = {
    "she": forms_of("she"),
    "he": forms_of("he"),
    "they": forms_of("they") | {"themself"},
    "it": words("it its itself"),
}
