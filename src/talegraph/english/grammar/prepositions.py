"""Prepositions, and the conjunctions that open a clause of time."""

from talegraph.english.lists import words

LOCATING = words("in at")
OF_PLACE = LOCATING | words(
    """on into onto to from toward towards through across along around round near beside behind under
    beneath below above over inside outside within between among amongst by past up down upon off out
    throughout beyond opposite against out_of next_to"""
)
OF_GOAL, OF_SOURCE = words("to into towards toward for"), words("from")
OF_TIME = words("during until till since after before prior_to")
OF_CAUSE = words("because due to since for so as by through")
NEARNESS = words("close near next opposite")  # before "to"
OPENING_TIME_CLAUSE = words("when whenever while after before until till once")

BEFORE_GERUND = words("of about on upon from in into for to at with by")
# "Thanked him for coming", "accused him of lying", "kept him from leaving": the object does it.
OF_OBJECT_CONTROL = words("for of from into against")

# After these stands somebody who only marks a place once the verb has an object: "left it near Tom".
OF_LANDMARK = words("in into by near beside behind past before after over")
# The same, after an adjective: "fond of", "mad about".
OF_ATTITUDE = words("to with of at about for toward towards on upon")
# Whoever follows any other preposition ("like", "without", "because of") takes no part in the event.
OF_PARTICIPANT = OF_LANDMARK | words(
    """to at with for from of on upon about against toward towards round around unto onto across opposite
    next_to up_to over_to back_to across_to up_at down_at over_at back_at across_at away_from"""
)
OF_MESSAGE = words("to from")
OF_PARTNER = words("with from against")  # "they quarrelled with Tom", and not with each other
OF_SURROUNDINGS = words("about around round behind before")  # "looked about her"
