"""Common nouns for people, with the gender that each implies."""

from typing import NamedTuple


class Kin(NamedTuple):
    relation: str  # the plain word: "mother" for "mamma"
    gender: str
    tie: str  # what the person is to the possessor: parent, child, sibling, spouse, ...


# For each tie: the words for a woman, for a man and for either. A slash joins the forms of one word.
_KIN = {
    "parent": (
        "mother/mamma/mama/ma/mum/mom/mummy/mommy/mam stepmother",
        "father/papa/pa/pap/dad/daddy stepfather",
        "",
    ),
    "child": ("daughter stepdaughter", "son stepson", "child"),
    "sibling": ("sister", "brother", "twin"),
    "spouse": ("wife bride widow", "husband bridegroom", "spouse"),
    "betrothed": ("fiancee/fiancée", "fiance/fiancé", "betrothed"),
    "grandparent": (
        "grandmother/grandma/grandmamma/granny/gran/nana",
        "grandfather/grandpa/grandpapa/grandad/granddad",
        "",
    ),
    "grandchild": ("granddaughter", "grandson", "grandchild"),
    "aunt or uncle": ("aunt/auntie/aunty", "uncle", ""),
    "niece or nephew": ("niece", "nephew", ""),
    "cousin": ("", "", "cousin"),
    "guardian": ("godmother", "godfather", "guardian"),
    "ward": ("goddaughter", "godson", "ward"),
}

KIN = {
    spelling: Kin(entry.split("/")[0], gender, tie)
    for tie, columns in _KIN.items()
    for gender, entries in zip(("she", "he", ""), columns)
    for entry in entries.split()
    for spelling in entry.split("/")
}

_WOMEN = """woman girl lady lass maid maiden damsel gentlewoman mistress madam madame ma'am miss mademoiselle
    missus ladyship hostess landlady governess housekeeper housemaid chambermaid waitress actress heiress
    queen princess duchess countess baroness marchioness empress witch nun matron dame spinster heroine
    frenchwoman englishwoman schoolmistress"""
_MEN = """man boy lad gentleman fellow chap guy youth master sir mister monsieur lord lordship host landlord
    butler footman coachman valet waiter king prince duke count earl baron marquis emperor squire knight monk
    priest clergyman vicar parson curate bachelor hero policeman frenchman englishman schoolmaster"""

NOUN_GENDERS = (
    {word: kin.gender for word, kin in KIN.items() if kin.gender}
    | dict.fromkeys(_WOMEN.split(), "she")
    | dict.fromkeys(_MEN.split(), "he")
)

# Nouns that fit nearly anyone, and so mean another person from one page to the next.
VAGUE_NOUNS = frozenset(
    """man woman boy girl lad lass lady gentleman fellow chap youth child person other latter former one voice
    friend companion speaker visitor guest creature thing first second third rest""".split()
)

# "Her ladyship" is the lady herself, and nothing that she owns.
STYLES = frozenset("majesty highness excellency lordship ladyship eminence reverence".split())


def genders_clash(one: str, other: str) -> bool:
    return {one, other} == {"she", "he"}
