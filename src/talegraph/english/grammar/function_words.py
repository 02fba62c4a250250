"""Articles, auxiliaries and other words that say little by themselves."""

from talegraph.english.lists import words
from talegraph.english.people.pronouns import PRONOUNS

ARTICLES = words("a an the")
DEMONSTRATIVES = words("this that these those such")
DEFINITE_DETERMINERS = words("the this that")
COUNTING_ONE = words("a an another one each every")
GOOD_WISHES = words("night morning evening day bye luck")  # after "good"
INDEFINITE = COUNTING_ONE | words("some any no")
QUANTITIES = words("many much")
NUMBER_WORDS = words("% percent half third quarter dozen hundred thousand million billion twice")
MODALS = words("can could will would shall should may might must")
AUXILIARIES = MODALS | words("be do have")
RELATIVE_PRONOUNS = words("who whom which that")
# "The day she left" has no missing object.
ADVERBIAL_ANTECEDENTS = words(
    "time day night moment minute instant hour year week morning evening way reason place manner"
)

# A search passes these over.
STOP_WORDS = (ARTICLES | DEMONSTRATIVES | AUXILIARIES) | words(
    """some any of in on at to for from by with as into onto upon about and or but nor so if than then there
    not i me my you your he him his she her it its we us our they them their who whom whose what which where
    when why how s also"""
)
# That two texts share these tells nothing about them.
UNTELLING_WORDS = STOP_WORDS.union(PRONOUNS) | words(
    """say get go come become seem include use thing one other all many most much more both each none nothing
    something anything everything anybody somebody nobody everybody anyone someone everyone time way year day
    very well now here too again never only just even citation"""
)
# Nobody is described by these.
UNTELLING_ADJECTIVES = words(
    """sure able unable likely certain aware ready own such same much more most many few only last next whole
    late far due apt about else right"""
)


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
