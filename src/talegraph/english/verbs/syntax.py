"""Verbs, by what they make of their subjects and objects."""

from talegraph.english.lists import words

# "He was gone" is a perfect, though it looks like a passive.
NEVER_PASSIVE = words("be go come arrive become fall rise flee depart")
PASSIVE_AUXILIARIES = words("be get")

# What follows these describes the subject: a noun, an adjective, or an adjective with its preposition.
LINKING_A_NOUN = words("be become seem appear remain")
LINKING = LINKING_A_NOUN | words("look grow feel")
LINKING_A_STATE = words("be become grow feel seem get")

# "Promised her to go": the subject goes. "Sent her to look": the object looks.
SUBJECT_CONTROL = words("promise vow swear threaten offer strike")
SENDING = words("send bring invite leave call summon employ hire pay engage get")
# In "wanted him to go" and "thought him a fool", he belongs to what follows.
RAISING = words(
    """want wish expect believe suppose think know imagine consider have get like prefer mean intend
    understand describe find make let declare feel fancy plan keep conclude assume presume prove"""
)
# Of those, these are still done to him: "made him laugh", "let him go", "found him sitting there".
CAUSING = words("make let keep")
FINDING = words("find")
JUDGING_OR_CAUSING = CAUSING | FINDING | words("think consider believe get")  # with an adjective
SERIAL = words("come go")  # "came and chatted"

# With two objects, the first is the one to whom or for whom it is done, or else could stand alone.
HANDING = words(
    """give send bring hand pass lend offer show sell throw toss read carry write leave owe slip serve sing
    grant deal mail wire"""
)
PROVIDING = words("buy get fetch find make cook pour order build fix mix save cut bake knit draw choose")
TELLING = words("tell ask teach promise forgive pay envy answer text email assure feed beg tip charge venmo")
# These take a recipient.
TRANSFERS = words(
    """give send hand offer show tell say speak talk write read pay sell lend owe explain introduce bring pass
    reply whisper call report present deliver mention"""
)

# WordNet's numbers for its sentence frames.
INTRANSITIVE_FRAMES = frozenset({1, 2, 4, 22})
TRANSITIVE_FRAMES = frozenset({8, 9, 10, 11})
# WordNet's sentence frames, by what follows the verb.
FRAMES = {
    "nothing": frozenset({1, 2, 3, 4, 12, 13, 22, 23, 27}),
    "somebody": frozenset({9, 10, 17, 18, 20, 30}),
    "something": frozenset({5, 8, 11, 15, 16, 19, 21, 31}),
    "two objects": frozenset({14, 15}),
    "an object and a verb": frozenset({24, 25, 30, 9}),
    "an object and an attribute": frozenset({5, 14}),
    "an attribute": frozenset({6, 7}),
    "a verb": frozenset({28, 32, 33, 35}),
    "a clause": frozenset({26, 29, 34}),
}
