"""What kind of thing a word names: a person, a time, a place, a manner.

The reader's supersense decides where there is one. Parses from elsewhere have none, and rely on the lists.
"""

from talegraph.records.reading import Tokens

PERSONAL_PRONOUNS = frozenset(
    """i me you he him she her we us they them thee thou ye who whom myself yourself himself herself ourselves
    themselves somebody someone anybody anyone everybody everyone nobody""".split()
)

PLACE_PREPOSITIONS = frozenset(
    """in at on into onto to from toward towards through across along around round near beside behind under
    beneath below above over inside outside within between among amongst by past up down upon off out
    throughout beyond opposite against""".split()
) | {"out of", "next to"}
PLACES = frozenset({"noun.location", "noun.artifact", "noun.object", "noun.plant", "noun.body", "noun.group"})
TIME_PREPOSITIONS = frozenset({"during", "until", "till", "since", "after", "before", "prior to"})
TIME_WORDS = frozenset(
    """now then today yesterday tomorrow tonight soon later earlier early late afterwards afterward already
    always often sometimes ever again once still yet ago recently presently immediately finally
    eventually currently formerly previously lately meanwhile when whenever before long daily first
    frequently regularly rarely seldom occasionally briefly shortly subsequently initially originally weekly
    monthly yearly annually overnight forever twice
    time day night week month year century decade hour minute moment morning afternoon evening noon midnight
    dawn dusk spring summer autumn winter weekend monday tuesday wednesday thursday friday saturday sunday
    january february march april may june july august september october november december""".split()
)
PLACE_ADVERBS = frozenset(
    """here there where home abroad upstairs downstairs indoors outdoors inside outside everywhere somewhere
    anywhere nowhere elsewhere nearby above below hither thither ashore aboard overseas""".split()
)
MANNER_ADVERBS = frozenset({"well", "hard", "fast", "aloud", "together", "alone", "better", "best", "how"})
NO_MANNER = frozenset(
    """only really actually probably certainly simply merely hardly scarcely nearly possibly definitely surely
    especially apparently evidently unfortunately fortunately hopefully obviously basically
    highly greatly absolutely totally completely entirely extremely truly personally luckily surprisingly
    thankfully usually generally mostly mainly largely particularly naturally honestly frankly""".split()
)
_NEARNESS = frozenset({"close", "near", "next", "opposite"})


def is_person(tokens: Tokens, token: int) -> bool:
    if supersense := tokens.supersenses[token]:
        return supersense in ("noun.person", "noun.animal")
    return tokens.pos[token] == "PROPN" or tokens.lower[token] in PERSONAL_PRONOUNS


def is_reflexive(tokens: Tokens, token: int) -> bool:
    return tokens.lower[token].endswith(("self", "selves"))


def preposition_of(tokens: Tokens, token: int) -> str:
    """The preposition before a noun, which may be of several words: "out of". "Close to" is "near"."""
    parts = []
    for child in tokens.children[token]:
        if tokens.deprels[child] == "case" and tokens.pos[child] != "PART":
            parts.append(tokens.lower[child])
            parts += [
                tokens.lower[part] for part in tokens.children[child] if tokens.deprels[part] == "fixed"
            ]
    preposition = " ".join(parts)
    if preposition == "to" and tokens.lower[tokens.children[token][0] - 1] in _NEARNESS:
        return "near"
    return preposition


def is_time(tokens: Tokens, token: int) -> bool:
    if supersense := tokens.supersenses[token]:
        return supersense == "noun.time" or tokens.lemmas[token] == "time"
    word = tokens.lemmas[token].lower()
    return (len(word) == 4 and word.isdigit()) or ":" in word or word in TIME_WORDS


def is_place(tokens: Tokens, token: int, preposition: str) -> bool:
    if preposition not in PLACE_PREPOSITIONS:
        return False
    if supersense := tokens.supersenses[token]:
        return supersense in PLACES or (preposition in ("in", "at") and tokens.pos[token] == "PROPN")
    return tokens.lower[token] in PLACE_ADVERBS or (
        tokens.pos[token] == "NOUN" and preposition in ("in", "at")
    )


def adverb_role(word: str) -> str | None:
    if word in TIME_WORDS:
        return "time"
    if word in PLACE_ADVERBS:
        return "place"
    return "manner" if word in MANNER_ADVERBS or (word.endswith("ly") and word not in NO_MANNER) else None
