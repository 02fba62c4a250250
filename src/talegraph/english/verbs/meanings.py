"""Verbs, by what they mean."""

from talegraph.english.lists import words

# Their object may name the action: "paid a visit".
LIGHT = words("make have take give pay do cast throw catch feel bid")
# These make idioms: "keep an eye on", "take her to task", "put him wise".
IDIOMATIC = LIGHT | words(
    """put set lay keep hold bring get lose find turn bear play show wish shoot fix draw call drive leave pull
    run break strike send offer owe win see dart steal fling return slap clap beat"""
)
# These need such an object, or a preposition that `DOING_TO` lists.
PRO_VERBS = words("have do make")
DOING_TO = words("do_for do_to")
NEEDING_DIRECTION = words("come go give stand")

# A name right after one of these is a word that is uttered, or a parser's mistake.
TAKING_NO_PERSON = words(
    "say cry exclaim shout whisper reply speak talk think look smile listen live come go sit die daresay"
)

# Nobody does these.
SEEMING = words("seem appear become")
OF_IMPRESSION = words("feel seem")  # to feel married is not to be so
BEING_AND_HAVING = words("be have")
UNTELLING = BEING_AND_HAVING | words("do seem become get")

MARRYING = words("marry wed")
# Said of two people, each does these to the other.
RECIPROCAL = {
    **{verb: verb for verb in MARRYING | words("meet fight kiss embrace hug divorce")},
    **{verb: f"{verb} with" for verb in words("quarrel argue dance converse talk chat elope break_up")},
    "part": "part from",
}
# It makes no difference which of two is the subject.
SYMMETRIC = MARRYING | words("meet dance quarrel fight talk speak agree engage resemble join be")

# What is done to these things of somebody's is done to that person, as it is with their hand or their letter.
PERSONAL_THINGS = words(
    """voice gaze glance look stare smile life feeling love heart confidence trust friendship acquaintance
    advice offer proposal invitation call pardon forgiveness permission help attention side lap sleeve
    collar shirt coat skirt belt example"""
)
VISITING = words("see visit meet greet fetch join help find")
NOTICING = words("behold notice observe hear find meet")  # in "met her out riding", "out" is no particle
LOOKING = words("look glance gaze stare peer")
NAMING = words("call name term know dub title refer")
JUDGING = words("think believe find consider call know feel see suppose declare pronounce deem")
# A parenthetic "I tell you" only adds emphasis.
EMPHASISING = words("tell promise warrant beg pray")
# With no subject these are no command, but done by the speaker: "Thank you".
PERFORMATIVES = words("thank")
