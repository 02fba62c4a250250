"""Words that tell whether and how people are related."""

from talegraph.english.lists import words

IN_LAW = (["-", "in", "-", "law"], ["in", "law"])
NOT_YET_OR_QUITE = words("future intended like second")  # "her future husband", "a second mother"
SAID_TO_ANYONE = words("child captain doctor nurse master mistress")
WHOSE = "my", "your", "our"
RELIGIOUS_KIN = words("father brother sister")

WIVES_TITLES = words("mrs lady countess duchess baroness marchioness")
ALSO_BEFORE_SURNAME = words("miss lady")  # of the titles that go with a given name
