from dataclasses import fields
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.reader import read
from talegraph.reader.network import Network
from talegraph.records.document import Document
from talegraph.records.tagsets import MENTION_TYPES
from talegraph.sources.formats.plain import parse_text

STORY = 'Nora rowed her brother to London.\n\n"You are late," she said.\n\n"I know," said Tom.'


def mentioned(text, reading):
    spans = map(reading.tokens.span, reading.mentions.start_token, reading.mentions.end_token)
    return [text[start:end] for start, end in spans]


def assert_same(one, other):
    for part in "tokens", "mentions", "quotations":
        for column in fields(getattr(one, part)):
            values = [np.asarray(getattr(getattr(each, part), column.name)) for each in (one, other)]
            np.testing.assert_array_equal(*values, strict=True, err_msg=column.name)


def test_a_plain_sentence_is_tagged_and_parsed():
    tokens = read(parse_text("Nora kissed the children. They laughed.")).tokens
    assert tokens.sentences == [(0, 5), (5, 8)]
    assert tokens.lemmas[:4] == ["Nora", "kiss", "the", "child"]
    assert tokens.pos[:5] == ["PROPN", "VERB", "DET", "NOUN", "PUNCT"]
    assert list(zip(tokens.deprels, tokens.heads))[:4] == [("nsubj", 1), ("root", 1), ("det", 3), ("obj", 1)]
    assert tokens.supersenses[1] == "verb.contact"
    assert np.flatnonzero(tokens.realis > 127).tolist() == [1, 6]


def test_mentions_nest_and_find_their_antecedents_and_speakers():
    reading = read(parse_text(STORY))
    found = mentioned(STORY, reading)
    assert found == ["Nora", "her brother", "her", "London", "You", "she", "I", "Tom"]
    assert MENTION_TYPES[reading.mentions.type[3]] != "PER"
    assert found[reading.mentions.antecedents[2, 0]] == "Nora"
    assert [found[best] for best in reading.quotations.speaker_mentions[:, 0]] == ["she", "Tom"]


def test_threads_change_nothing(example):
    document, done = parse_text(example.read_text("utf-8") * 5), []
    alone, shared = read(document), read(document, workers=3, progress=done.append)
    assert len(done) > 1 and done[-1] == 1
    assert_same(alone, shared)


@pytest.fixture(scope="module")
def first_draft(example):
    """Its paragraphs, shuffled and repeated until they fill several passages, and its reading."""
    paragraphs = Random(1).choices(example.read_text("utf-8").split("\n\n"), k=400)
    document = parse_text("\n\n".join(paragraphs))
    return paragraphs, (document, read(document))


@pytest.mark.parametrize(
    "edit",
    [
        lambda paragraphs: [*paragraphs[:150], STORY, *paragraphs[153:]],
        lambda paragraphs: paragraphs[200:] + paragraphs[:100],
        lambda paragraphs: [each.replace(" ", "  ") for each in paragraphs],
        lambda paragraphs: [STORY],
    ],
    ids=["rewritten in part", "cut and reordered", "respaced", "nothing in common"],
)
def test_a_draft_is_read_as_it_would_be_afresh(first_draft, edit):
    paragraphs, earlier = first_draft
    document = parse_text("\n\n".join(edit(paragraphs)))
    assert_same(read(document, earlier=earlier, workers=2), read(document))


def test_only_what_is_near_an_edit_is_encoded_again(first_draft):
    paragraphs, earlier = first_draft
    with patch.object(Network, "encode", autospec=True, side_effect=Network.encode) as encode:
        read(earlier[0], earlier=earlier)
        assert not encode.called
        read(parse_text("\n\n".join([*paragraphs, STORY])), earlier=earlier)
    assert min(windows[0][0] for (_, _, windows), _ in encode.call_args_list) > 0


def test_the_caller_has_a_turn_while_encoding_and_another_with_the_tokens():
    calls = []
    options = {"while_encoding": lambda: calls.append("encoding"), "while_linking": calls.append}
    reading = read(parse_text(STORY), workers=2, **options)
    assert calls == ["encoding", reading.tokens]


def test_a_text_without_words_has_columns_like_any_other():
    blank, full = read(Document("blank", "", "", "___", ((0, 3),))), read(parse_text(STORY))
    for part in "tokens", "mentions", "quotations":
        for name in {column.name for column in fields(getattr(full, part))} - {"strings"}:
            empty, filled = (getattr(getattr(each, part), name) for each in (blank, full))
            assert (empty.dtype, empty.shape) == (filled.dtype, (0, *filled.shape[1:]))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.text() | st.lists(st.sampled_from([*'"".,—', "Ann", "she", "met", "her son"])).map(" ".join))
def test_any_text_gives_a_consistent_reading(text):
    reading = read(Document("text", "", "", text, ((0, len(text)),)))
    tokens, mentions = reading.tokens, reading.mentions
    assert tokens.deprels.count("root") == len(tokens.sentence_starts)
    assert [tokens.sentence_of[head] for head in tokens.heads] == tokens.sentence_of
    assert ((mentions.start_token <= mentions.head_token) & (mentions.head_token < mentions.end_token)).all()
    assert (mentions.antecedents < np.arange(len(mentions))[:, None]).all()
    assert np.isfinite(reading.quotations.mention_probabilities).all()
