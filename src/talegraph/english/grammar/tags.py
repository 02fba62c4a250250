"""Groups of Penn Treebank tags and of relations."""

from talegraph.english.lists import words

FINITE = words("VBD VBZ VBP MD")
NONFINITE = words("VB VBN VBG")
AFTER_AUXILIARY = words("VB VBN")
NARRATING = words("VBZ VBD")  # no command has these forms
PRESENT = words("VBZ VBP")
ADJECTIVAL = words("JJ VBN")
INFLECTED = ("VBD", "VBG", "VBZ")
PREPOSITIONS = words("IN TO")
BEFORE_QUESTION = words("WP WRB `` .")
WITHIN_COMPOUND = words("POS HYPH")

# A dependant with one of these relations helps to name its head.
NAMING_DEPRELS = words("flat compound appos amod nummod nmod:desc")
