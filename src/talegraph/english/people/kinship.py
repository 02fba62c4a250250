"""Words that tell whether and how people are related."""

from talegraph.english.lists import words

IN_LAW = (["-", "in", "-", "law"], ["in", "law"])
NOT_YET_OR_QUITE = words("future intended like second")  # "her future husband", "a second mother"
HONORIFIC_KIN = words("aunt uncle father")  # also said to neighbours and priests
RELIGIOUS_KIN = words("father brother sister")

WIVES_TITLES = words("mrs lady countess duchess baroness marchioness")
CHILDRENS_TITLES = words("miss master")
ALSO_BEFORE_SURNAME = words("miss lady")  # of the titles that go with a given name
