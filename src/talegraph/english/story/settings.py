"""Words for places."""

from talegraph.english.lists import words

# The prepositions before a place, by what they say of it.
PREPOSITIONS = {
    "in": words("in at inside within aboard"),
    "into": words("into onto"),
    "on": words("on upon"),
    "to": words("to toward towards for"),
    "through": words("through along across down up over round around about"),
    "from": words("from out"),
    "of": words("of"),
}

# Without an owner or a qualifier, these tell one setting from no other.
VAGUE_SETTINGS = words("room house home apartment chamber building land country neighbourhood neighborhood")
# Nor do these, with an owner.
PARTS_OF_A_SETTING = words(
    """place world earth spot space scene region side way end ground part corner floor storey wall door window
    back front top bottom"""
)

# A name alone means the same as with one of these: "Thornby" is "Thornby Hall", but not "Thornby Street".
AFTER_THE_SAME = words(
    "hall park manor house abbey grange castle court farm hotel inn city ranch lodge river village town"
)
SHORT_FOR_A_NAME = AFTER_THE_SAME - {"city", "river", "village", "town"} | words(
    "heights mansion island place cottage"
)
BEFORE_THE_SAME = words("hotel cafe café river mount")

# WordNet's names for the kinds of place.
KINDS_OF_PLACE = {
    "room": ("room.n.01", "area.n.05", "passage.n.03"),
    "building": ("building.n.01", "housing.n.01", "establishment.n.04", "facility.n.01"),
    "way": ("way.n.06",),
    "vehicle": ("conveyance.n.03",),
    "region": ("region.n.03", "region.n.01"),
    "land or water": ("geological_formation.n.01", "body_of_water.n.01", "land.n.04", "vegetation.n.01"),
}
