"""Words of the calendar and the clock."""

MONTHS = tuple(
    "january february march april may june july august september october november december".split()
)
WEEKDAYS = tuple("monday tuesday wednesday thursday friday saturday sunday".split())
MONTHS_AND_WEEKDAYS = frozenset(MONTHS + WEEKDAYS)
FEASTS = frozenset("christmas easter michaelmas whitsuntide".split())
