"""Words of the calendar and the clock."""

from talegraph.english.lists import words

MONTHS = tuple(
    "january february march april may june july august september october november december".split()
)
WEEKDAYS = tuple("monday tuesday wednesday thursday friday saturday sunday".split())
MONTHS_AND_WEEKDAYS = frozenset(MONTHS + WEEKDAYS)
FEASTS = words("christmas easter michaelmas whitsuntide")

TIME_NOUNS = MONTHS_AND_WEEKDAYS | words(
    """time day night week month year century decade hour minute moment morning afternoon evening noon
    midnight dawn dusk spring summer autumn winter weekend"""
)
# With a number, these fix a time.
DATING_ADVERBS = words("ago o'clock")
COUNTING_FROM = DATING_ADVERBS | words("later earlier afterwards old")  # "ten years later"
DATE_WORDS = DATING_ADVERBS | words(
    "bc ad bce ce bp century today to-day yesterday tomorrow to-morrow tonight to-night"
)
