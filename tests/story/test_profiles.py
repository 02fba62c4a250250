from dataclasses import replace

import tales

from talegraph.records.edges import EdgeFilter
from talegraph.story.lookup import Lookup
from talegraph.story.observing import observe
from talegraph.story.profiles.summaries import profile
from talegraph.story.profiles.traits import traits_by_character

STORY = """
#
Ada/NNP/nsubj was/VBD/cop a/DT/det clever/JJ/amod sailor/NN/root/noun.person .
Ada/NNP/nsubj was/VBD/cop not/RB/advmod timid/JJ/root .
She=Ada/PRP/nsubj rowed/VBD/root .
Ada>Ben: I=Ada/PRP/nsubj rowed/VBD/root , Ben/NNP/vocative !
#
Ben/NNP/nsubj praised/VBD/root brave/JJ/amod>Ada Ada/NNP/obj .
Ada/NNP/nsubj did/VBD/aux not/RB/advmod swim/VB/root .
Ben>Ada: Yes/UH/root .
"""


def profile_of_ada(**filters):
    analysis = tales.analysis(STORY)
    traits = traits_by_character(Lookup(analysis))["ada"]
    return profile("ada", [observe(analysis)], [traits], EdgeFilter(**filters))


def words(tallies):
    return {tally.word: tally.count for tally in tallies}


def test_what_ada_does_undergoes_says_and_is_called():
    ada = profile_of_ada()
    assert (words(ada.does), words(ada.undergoes)) == ({"row": 2}, {"praise": 1})
    assert words(ada.described_as) == {"sailor": 1, "clever": 1, "brave": 1}
    assert (ada.mentions, ada.quotes, ada.words, ada.share_of_speech) == (6, 1, 3, 0.75)
    assert ada.undergoes[0].evidence[0].text == "Ben praised brave Ada ."


def test_a_range_of_chapters():
    ada = profile_of_ada(chapters=(2, 2))
    assert (ada.does, words(ada.described_as), ada.mentions, ada.words) == ((), {"brave": 1}, 2, 0)


def test_what_is_denied_counts_only_when_asked_for():
    assert words(profile_of_ada(asserted_only=False).does) == {"row": 2, "swim": 1}


def test_a_doubtful_reference_gives_no_trait():
    analysis = tales.analysis(STORY)
    doubtful = [replace(reference, confidence=0.5) for reference in analysis.cast.references]
    assert traits_by_character(Lookup(analysis))
    assert not traits_by_character(
        Lookup(replace(analysis, cast=replace(analysis.cast, references=doubtful)))
    )
