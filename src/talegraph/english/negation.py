"""The words that deny."""

from talegraph.english.lists import words

NEVER = "never"
VERB_NEGATORS = frozenset({"not", NEVER})
NEGATORS = VERB_NEGATORS | {"no"}
DENIALS = NEGATORS | {"without"}
NEGATIVE_CONJUNCTIONS = words("neither nor")

BARELY = words("hardly scarcely")
ALMOST = words("almost nearly")
NEGATIVE_ADVERBS = NEGATORS | NEGATIVE_CONJUNCTIONS | BARELY | ALMOST | words("n't nt ne'er nowhere")
NEGATIVE_PRONOUNS = words("nobody nothing none neither naught nought")
NEGATIVE_DETERMINERS = NEGATIVE_CONJUNCTIONS | words("no not")

# A negator before one of these hangs from it, and still denies the verb: "no longer", "not once".
CARRYING_NEGATION = words("longer more once even")
# "Not only", "no sooner", "no doubt".
UNDOING_NEGATION = words(
    "only merely sooner doubt but little small less unfrequently infrequently unnaturally"
)

# With a negator, a phrase of one of these denies its verb: "at no time", "by no means", "not in the least".
DENYING_NOUNS = words(
    """time point stage occasion moment instant minute second circumstance condition account means way wise
    case sense respect instance degree least slightest all"""
)
QUICKLY = words("in_no_time")
# "Not until then did she see him": she did.
DELAYING = words("until till only sooner")
