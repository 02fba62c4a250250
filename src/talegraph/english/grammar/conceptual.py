"""The parts of a parse that make a conceptual graph, and noun chunks."""

from talegraph.english.lists import words

CONTENT_POS = words("NOUN PROPN ADJ NUM VERB X")
DESCRIBING_DEPRELS = words("amod compound nummod nmod:poss nmod:desc appos flat advmod")
PREPOSITIONAL_DEPRELS = words("nmod nmod:unmarked obl obl:unmarked")
NAME_PART_DEPRELS = words("flat compound nmod:desc")

NOMINAL_POS = words("NOUN PROPN PRON")
# A noun chunk is a noun with these dependants, before it or (the rest of a name) after it.
CHUNK_DEPRELS = NAME_PART_DEPRELS | words("det det:predet amod nummod nmod:poss")

# For a treebank that has no Penn tags.
TAG_OF_UPOS = {"VERB": "VBD", "AUX": "VBD", "NOUN": "NNS", "PROPN": "NNP", "ADJ": "JJ", "PRON": "PRP"}
