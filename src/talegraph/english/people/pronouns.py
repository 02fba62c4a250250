"""Pronouns for people."""

from typing import NamedTuple


class Pronoun(NamedTuple):
    person: int
    gender: str
    plural: bool = False


PRONOUNS = {
    word: pronoun
    for words, pronoun in {
        "i me my mine myself": Pronoun(1, ""),
        "we us our ours ourselves": Pronoun(1, "", plural=True),
        "you your yours yourself thou thee thy thine thyself ye yer": Pronoun(2, ""),
        "she her hers herself": Pronoun(3, "she"),
        "he him his himself": Pronoun(3, "he"),
        "they them their theirs themselves": Pronoun(3, "", plural=True),
    }.items()
    for word in words.split()
}

GENDERED_PRONOUNS = frozenset(word for word, pronoun in PRONOUNS.items() if pronoun.gender)


def forms_of(pronoun: str) -> frozenset[str]:
    """
    >>> sorted(forms_of("he"))
    ['he', 'him', 'himself', 'his']
    """
    return frozenset(word for word, each in PRONOUNS.items() if each == PRONOUNS[pronoun])
