import random

import numpy as np
import parses
import pytest

from talegraph.reader.tokenising.words import split_words
from talegraph.records.tagsets import DEPRELS, PENN_TAGS
from training.reader.corpora import Example
from training.reader.disguises import PERSON, PROPER, disguised

SOURCE = """Hugh/NNP/nsubj met/VBD/root Ida/NNP/obj .
    He/PRP/nsubj carried/VBD/root her/PRP$/nmod:poss>bag bag/NN/obj ."""


@pytest.fixture(scope="module")
def disguises():
    tokens, document = parses.tokens(SOURCE), parses.document(SOURCE)
    people = [(0, PROPER, 0), (2, PROPER, 1), (4, 2, 0), (6, 2, 1)]
    example = Example(
        split_words(document.text, document.paragraphs),
        tokens.sentence_starts,
        {name: getattr(tokens, name).astype(int) for name in ("upos", "tag", "head", "deprel")},
        np.array([(token, token + 1, PERSON, form, cluster) for token, form, cluster in people]),
    )
    random.seed(0)
    return [disguised(example) for _ in range(200)]


def test_every_disguise_is_used(disguises):
    sentences = {" ".join(each.words.lower[each.sentence_starts[1] :]) for each in disguises}
    assert {"she carried his bag .", "he carries her bag .", "hugh carried ida 's bag ."} < sentences
    assert any("-" in each.words.lower for each in disguises)


def test_a_disguise_keeps_its_tree_and_its_mentions(disguises):
    for each in disguises:
        tags = [PENN_TAGS[tag] for tag in each.tokens["tag"]]
        start, end, _, form, _ = each.mentions.T
        roles = [DEPRELS[deprel] for deprel in each.tokens["deprel"][start]]
        assert roles == ["nsubj", "obj", "nsubj", "nmod:poss"]
        assert [tags[head][:2] for head in each.tokens["head"][start]] == ["VB", "VB", "VB", "NN"]
        assert [tags[last] == "NNP" for last in end - 1] == (form == PROPER).tolist()
        assert each.sentence_starts.tolist() == start[::2].tolist()
