"""The words that stand around a personal name: titles, particles and epithets.

Here and in the other word lists a gender is "she", "he", or "" when the word leaves it open.
"""

from typing import NamedTuple


class Title(NamedTuple):
    name: str  # the same for "Dr." and "Doctor", or for "Madame" and "Mrs."
    gender: str
    kind: str  # courtesy, noble, office or kin


# By kind and gender. A slash joins the spellings of one title.
_TITLES = {
    ("courtesy", "he"): """
        mr/mister/mester/signior/monsieur/m/mons/herr/signor/signore/senor/señor/mynheer/citizen/mas'r/shri/sri
        master/mars/marse/massa farmer""",
    ("courtesy", "she"): """
        mrs/missus/missis/madame/madam/mme/frau/signora/senora/señora/mis'
        miss/mademoiselle/mlle/mdlle/fraulein/fräulein/signorina/senorita/señorita ms/miz mistress widow
        goodwife/goody""",
    ("courtesy", ""): "mx comrade",
    ("noble", "he"): """
        sir lord don king prince duke earl count/comte baron marquis/marquess viscount/vicomte emperor
        tsar/czar sultan squire chevalier sheikh/sheik ser""",
    ("noble", "she"): """
        lady dame dona/doña/donna queen princess duchess countess/comtesse baroness marchioness/marquise
        viscountess empress""",
    ("office", "he"): """
        reverend/rev/revd parson vicar rector friar abbe/abbé bishop archbishop cardinal archdeacon deacon
        monsignor rabbi imam padre abbot""",
    ("office", ""): """
        dr/doctor/doc professor/prof captain/capt/cap'n colonel/col general/gen major/maj
        lieutenant/lieut/lt sergeant/sgt/sarge corporal/cpl admiral commander commodore marshal inspector
        constable detective/det superintendent/supt officer sheriff judge governor/gov president senator mayor
        nurse pastor coach chief agent deputy principal director chancellor councillor/councilor/cllr
        ambassador minister commissioner magistrate warden chef sensei maestro private/pte/pvt ensign cadet
        midshipman trooper brigadier skipper matron ds dc di dci pc cdr""",
    ("kin", "he"): """
        uncle/tio/tío father/fr papa/pa/pap/dad/daddy/da/papi/appa/abba/baba brother
        grandfather/grandpa/grandpapa/grandad/granddad/gramps/abuelo/nonno/opa""",
    ("kin", "she"): """
        aunt/auntie/aunty/tia/tía/tante mother mamma/mama/ma/mum/mom/mummy/mommy/mammy/mam/mami/amma/umma
        sister grandmother/grandma/grandmamma/grandmama/granny/gran/nana/abuela/nonna/oma/babushka""",
    ("kin", ""): "cousin",
}

TITLES = {
    spelling: Title(entry.split("/")[0], gender, kind)
    for (kind, gender), entries in _TITLES.items()
    for entry in entries.split()
    for spelling in entry.split("/")
}

MARRIED, UNMARRIED = "mrs", "miss"  # a woman's
PLAIN_TITLES = frozenset({"mr", UNMARRIED})  # a full name does as well without these
SURNAME_TITLES = frozenset({"mr", MARRIED, UNMARRIED, "ms"})  # one word after these is never a second title
TITLE_CLASSES = "mr", MARRIED, UNMARRIED, "master", "noble", "office", "kin"

# These go with a given name ("Sir William", "Aunt Polly") at least as readily as with a surname.
GIVEN_NAME_TITLES = frozenset(
    """sir lord lady dame don dona king queen prince princess count countess miss mistress master uncle aunt
    cousin brother sister friar""".split()
)

# On their own these are said to anyone, and name nobody.
COMMON_TITLES = frozenset("mr mrs miss ms mistress sir lady lord master".split())

PARTICLES = frozenset(
    "de du des del della di da dos la le van von der den ten ter bin ibn bint al el st y d l".split()
)

ARTICLES = frozenset("the le la".split())  # before a name or a title
CONNECTIVES = PARTICLES | {"of", "the"}  # within a name
NARRATORS_OWN = "my"  # begins a name such as "my aunt"

EPITHETS = frozenset(
    """poor dear dearest darling old young little good sweet honest honourable honorable hon late mine my our
    oh o ah""".split()
)

# After a name, and no part of it.
SUFFIXES = frozenset("esq esquire phd md san kun chan sama senpai ssi sahib effendi bey".split())

# After a name, to tell a father from his son.
GENERATIONS = {"jr": "jr", "junior": "jr", "sr": "sr", "senior": "sr"}

# Before a name, to tell one of its bearers from another.
EARLIER_BEARER = frozenset("late old elder first former dowager".split())
LATER_BEARER = frozenset("new young younger second future present little other".split())

# Some titles name one relation.
SAME_RELATION = {"papa": "father", "mamma": "mother"}


def title_class(title: str) -> str:
    """
    >>> title_class("miss"), title_class("dr"), title_class("")
    ('miss', 'office', '')
    """
    return title if title in TITLE_CLASSES or not title else TITLES[title].kind
