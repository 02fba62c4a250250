"""Adverbs, by what they tell."""

from talegraph.english.lists import words

OF_TIME = words(
    """now then today yesterday tomorrow tonight soon later earlier early late afterwards afterward already
    always often sometimes ever again once still yet ago recently presently immediately finally
    eventually currently formerly previously lately meanwhile when whenever before long daily first
    frequently regularly rarely seldom occasionally briefly shortly subsequently initially originally weekly
    monthly yearly annually overnight forever twice"""
)
OF_PLACE = words(
    """here there where home abroad upstairs downstairs indoors outdoors inside outside everywhere somewhere
    anywhere nowhere elsewhere nearby above below hither thither ashore aboard overseas"""
)
# These can be part of a verb, as a particle is: "ran away with", "sent her home".
OF_DIRECTION = words("away back home aside out off in up down over along round around alone apart")
OF_COMPARISON = words("as so more less much")

_OF_MANNER = words("well hard fast aloud together alone better best how")
_OF_DEGREE_OR_STANCE = words(
    """only really actually probably certainly simply merely hardly scarcely nearly possibly definitely surely
    especially apparently evidently unfortunately fortunately hopefully obviously basically
    highly greatly absolutely totally completely entirely extremely truly personally luckily surprisingly
    thankfully usually generally mostly mainly largely particularly naturally honestly frankly"""
)


def tells_manner(adverb: str) -> bool:
    return adverb in _OF_MANNER or (adverb.endswith("ly") and adverb not in _OF_DEGREE_OR_STANCE)
