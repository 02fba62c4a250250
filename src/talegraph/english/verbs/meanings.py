"""Verbs, by what they mean."""

from talegraph.english.lists import words

# Their object may name the action: "paid a visit".
LIGHT = words("make have take give pay do cast throw catch feel bid")
# These need such an object, or a preposition that `DOING_TO` lists.
PRO_VERBS = words("have do make")
DOING_TO = words("do_for do_to")
NEEDING_DIRECTION = words("come go give stand")

# Nobody does these.
SEEMING = words("seem appear become")
BEING_AND_HAVING = words("be have")
UNTELLING = BEING_AND_HAVING | words("do seem become get")

MARRYING = words("marry wed")
# Said of two people, each does these to the other.
RECIPROCAL = MARRYING | words("meet quarrel argue fight kiss embrace hug part dance converse")
# It makes no difference which of two is the subject.
SYMMETRIC = MARRYING | words("meet dance quarrel fight talk speak agree engage resemble join be")

# To do these to somebody's hand or cheek is to do them to that person.
TOUCHING = words(
    "kiss touch stroke pat press squeeze seize grasp clasp grip slap caress pinch take hold shake"
)
LOOKING = words("look glance gaze")
NAMING = words("call name term know dub title refer")
JUDGING = words("think believe find consider call know feel see suppose declare pronounce deem")
# A parenthetic "I tell you" only adds emphasis.
EMPHASISING = words("tell promise warrant beg pray")
