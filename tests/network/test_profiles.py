import tales

from talegraph.network.profiles import profiles
from talegraph.records.edges import EdgeFilter

STORY = """
#
Ada/NNP/nsubj was/VBD/cop a/DT/det clever/JJ/amod sailor/NN/root/noun.person .
Ada/NNP/nsubj was/VBD/cop not/RB/advmod timid/JJ/root .
She=Ada/PRP/nsubj rowed/VBD/root .
Ada>Ben: I=Ada/PRP/nsubj rowed/VBD/root , Ben/NNP/vocative !
#
Ben/NNP/nsubj praised/VBD/root brave/JJ/amod>Ada Ada/NNP/obj .
Ben>Ada: Yes/UH/root .
"""


def words(tallies):
    return {tally.word: tally.count for tally in tallies}


def test_what_ada_does_undergoes_says_and_is_called():
    [ada] = profiles([tales.analysis(STORY)], ids=["ada"])
    assert (words(ada.does), words(ada.undergoes)) == ({"row": 2}, {"praise": 1})
    assert words(ada.described_as) == {"sailor": 1, "clever": 1, "brave": 1}
    assert (ada.mentions, ada.quotes, ada.words, ada.share_of_speech) == (5, 1, 3, 0.75)
    assert ada.undergoes[0].evidence[0].text == "Ben praised brave Ada ."


def test_a_range_of_chapters():
    [ada] = profiles([tales.analysis(STORY)], EdgeFilter(chapters=(2, 2)), ["ada"])
    assert (ada.does, words(ada.described_as), ada.mentions, ada.words) == ((), {"brave": 1}, 1, 0)
