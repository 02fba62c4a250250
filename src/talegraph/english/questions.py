"""The words that tell what a question asks for."""

from talegraph.english.lists import words

KIND_OF_WH = {
    "who": "person",
    "whom": "person",
    "whose": "person",
    "where": "place",
    "when": "time",
    "why": "reason",
    "how": "manner",
    "what": "thing",
    "which": "thing",
}

# The noun of "what year" or "which city" says what is wanted.
KIND_OF_FOCUS = {
    noun: kind
    for kind, nouns in {
        "time": "year date day month century decade time period era hour season",
        "number": """number percentage percent amount population size age cost price rate speed temperature
            length height distance score proportion fraction value rank ranking total""",
        "place": "city country place town state region continent county nation location street village",
        "person": "person man woman character",
    }.items()
    for noun in nouns.split()
}

WH_CONJUNCTIONS = words("when where")  # they may only open a clause
WH_DETERMINERS = words("what which whose")
WH_OF_IDENTITY = words("what which who")  # "What is the longest river?"
WH_NEVER_SUBJECT = WH_CONJUNCTIONS | {"whom"}

SORTS = words("name type kind sort form example term one word")  # "what kind of"
MEASURES = words("many much long old far large big high tall fast often wide deep heavy")  # "how far"
ASKING_FOR_ACTION = words("do happen")

# The lemmas that ask for each kind of plot event. One that says more than the kind, as "stab" does, is none.
_ASKING_FOR_PLOT = {
    "love": "love, in love with, fall in love with",
    "propose": "propose to, propose marriage to",
    "refuse": "refuse, reject, turn down, refuse to marry",
    "marry": "marry, wed, marry to, married to",
    "elope": "elope with, run away with, run off with, an affair with, a affair with",
    "leave": "abandon, desert",
    "dismiss": "dismiss, sack, fire",
    "kill": "kill, murder, slay",
    "die": "die",
    "attack": "attack, assault",
    "capture": "capture",
    "threaten": "threaten",
    "rob": "rob, steal from",
    "deceive": "deceive, trick",
    "rescue": "rescue, save",
    "nurse": "nurse",
    "adopt": "adopt, take in",
    "hire": "hire, employ",
    "fund": "give money to",
}
# Whoever does this to someone has this tie to them.
_ASKING_FOR_TIE = {
    "spouse": _ASKING_FOR_PLOT["marry"],
    "betrothed": "engage to, engaged to, betroth to",
    "servant": "work for",
    "suitor": "court, woo",
}
PLOT_OF_PHRASE, TIE_OF_PHRASE = (
    {tuple(phrase.split()): kind for kind, phrases in table.items() for phrase in phrases.split(", ")}
    for table in (_ASKING_FOR_PLOT, _ASKING_FOR_TIE)
)

# These change nothing in what is asked.
FILLERS = words("do be have get the ever really actually finally eventually")
ASKING_FOR_THE_END = frozenset({"in end", "at end", "at last"})
CLOSING_FILLERS = ASKING_FOR_THE_END | frozenset({"in book", "in novel", "in story"})
PASSIVE_AUXILIARIES = words("be get")
OPENING_A_SETTING = words("in at on from")  # "in the carriage", but not "before Clara"
STEP_KIN = words("stepmother stepfather stepdaughter stepson")
