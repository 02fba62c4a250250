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
TIE_OF_VERB = {"marry": "spouse", "wed": "spouse", "engage": "betrothed", "adopt": "guardian"}
