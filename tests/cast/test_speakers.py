from itertools import product

import numpy as np
import pytest
from casts import Story

from talegraph.cast import find_cast
from talegraph.cast.quotations.conversation import posteriors
from talegraph.reader import read
from talegraph.sources.formats.plain import parse_text


def test_tags_before_after_and_between():
    story = Story("""Ines met Rafe. ¶ "We are lost," said Ines. ¶ Rafe said, "Not at all." ¶
        "Then where," she asked, "is the river?" """)
    assert story.speakers() == ["Ines", "Rafe", "Ines", "Ines"]
    assert story.quote("We are lost").reason == "speech tag"


def test_a_later_vocative_settles_earlier_turns():
    story = Story("""Tom and Alec sat on the wall. ¶ "Is it far?" ¶ "Two miles." ¶ "Shall we run, Tom?" ¶
        "If you like." """)
    assert story.speakers() == ["Alec", "Tom", "Alec", "Tom"]
    assert story.quote("Two miles").addressees == ("alec",)


def test_whoever_acts_in_the_paragraph_speaks():
    story = Story('Ines looked up from the map. "We are lost." ¶ Rafe shook his head. "The river is ahead."')
    assert story.speakers() == ["Ines", "Rafe"]


def test_a_speech_of_several_paragraphs_has_one_speaker():
    story = Story("""Vera listened. ¶ Amos said, "First the roof went. ¶ "Then the wall went." ¶
        "I am sorry," said Vera.""")
    assert story.speakers() == ["Amos", "Amos", "Vera"]


def test_titles_and_scare_quotes_are_not_speech():
    story = Story('Mina read "Silver Harbour" in the so-called "library". ¶ "Come out," said Joel.')
    assert story.speakers() == ["Joel"]


def test_in_a_play_the_headings_give_the_speakers():
    lines = ["NORA.\nWhere is the boat, Hugh?", "HUGH.\nI sold it.", "FERRYMAN.\nTo me."] * 8
    document = parse_text("ACT I\n\n" + "\n\n".join(lines), id="play.txt")
    cast = find_cast(document, read(document))
    assert [quote.speaker for quote in cast.quotes] == ["nora", "hugh", "ferryman"] * 8
    assert not any(character.narrator for character in cast.characters)


def test_forward_backward_agrees_with_summing_every_path():
    random = np.random.default_rng(0)
    moves, presence, speaking, hearing = (random.random((5, width)) for width in (7, 3, 3, 3))
    states = [(a, b) for a, b in product(range(3), repeat=2) if a != b or a == 0]

    def step(turn, a, b, s, h):
        ways = [
            (s, h) == (b, a),
            (s, h) == (a, b),
            (s == b) * presence[turn, h],
            (h == a) * presence[turn, s],
        ]
        ways += [
            (s == a) * presence[turn, h],
            (h == b) * presence[turn, s],
            presence[turn, s] * presence[turn, h],
        ]
        return moves[turn] @ np.array(ways)

    expected = np.zeros((5, 3, 3))
    for turns in ([0, 1, 2], [3, 4]):
        for path in product(states, repeat=len(turns)):
            chance = presence[turns[0], path[0][0]] * presence[turns[0], path[0][1]]
            chance *= np.prod([speaking[turn, s] * hearing[turn, h] for turn, (s, h) in zip(turns, path)])
            chance *= np.prod([step(turn, *old, *new) for turn, old, new in zip(turns[1:], path, path[1:])])
            for turn, state in zip(turns, path):
                expected[turn][state] += chance
    expected /= expected.sum(axis=(1, 2), keepdims=True)
    assert posteriors(
        np.array([0, 3]), moves, presence, speaking[:, :, None] * hearing[:, None]
    ) == pytest.approx(expected)
