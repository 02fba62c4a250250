"""Short words that show a text to be English prose."""

# A fifth of English prose is these words, and other languages seldom have them.
COMMONEST_WORDS = frozenset("the and of to that with she you it his they this have not from".split())
# Words that WordNet lacks or that are easily cut in two, where a drop capital "A" or "I" stands apart.
WORDS_WITH_INITIAL = frozenset("and an as at if in is it its into among although".split())
