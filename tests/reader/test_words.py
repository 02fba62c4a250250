import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.reader.network import load_network
from talegraph.reader.tokenising.pieces import split_pieces
from talegraph.reader.tokenising.windows import WINDOW_PIECES, cut_passages
from talegraph.reader.tokenising.words import split_words


def words_of(text):
    return split_words(text, [(0, len(text))])


def strings(text):
    words = words_of(text)
    return [words.strings[word] for word in words.word]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't, won’t and cannot.", "I ca n't , wo n't and can not ."),
        ("Mrs. O'Dell's boys' dog", "Mrs. O'Dell 's boys ' dog"),
        ("Nell!--I say—go", "Nell ! -- I say -- go"),
        ("H. R. Pell paid 1,200.50 at six o’clock", "H. R. Pell paid 1,200.50 at six o'clock"),
        ("Mr. E. came to Mrs. B.'s", "Mr. E. came to Mrs. B. 's"),
        ("So did I. Then _Ann_'s turn", "So did I . Then Ann 's turn"),
        ("Rosa\u00admund's ﬁne well-kept E\u0301lise\x1a", "Rosamund 's fine well - kept Élise"),
        ("Give 'em 'so much'", "Give 'em ' so much '"),
    ],
)
def test_words_are_split_as_in_the_treebank(text, expected):
    assert strings(text) == expected.split()


def test_pieces_carry_the_shape_that_lower_casing_hides():
    words = words_of("“Don't, MARY!” said Mr. Thrupp--twice.")
    pieces = split_pieces(words, load_network().vocabulary)
    assert pieces.shapes.tolist() == [13, 2, 1, 17, 17, 4, 3, 4, 6, 1, 2, 18, 2, 18, 4, 20, 1, 4]


def test_word_pieces_agree_with_the_reference_tokenizer(example):
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

    vocabulary = load_network().vocabulary
    reference = Tokenizer(models.WordPiece(vocabulary.ids, unk_token="[UNK]"))
    reference.normalizer = normalizers.BertNormalizer()
    reference.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    for word in words_of(example.read_text("utf-8") + " Søren Éloïse Natásha x\u1200y £3.50").strings:
        assert vocabulary.split(word) == reference.encode(word).ids[:8], word


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | st.text("ab A.'’\"-_ \nn't"))
def test_words_cover_every_letter_once(text):
    words = words_of(text)
    assert (words.start < words.end).all() and (words.end[:-1] <= words.start[1:]).all()
    covered = "".join(text[start:end] for start, end in zip(words.start, words.end))
    assert list(filter(str.isalnum, covered)) == list(filter(str.isalnum, text))
    assert all(words.strings)


@pytest.mark.parametrize("sentence", ["The tide came in. ", "and on ", "xqzjvkxqzjvkxqzjvk "])
def test_windows_tile_the_text_and_fit_the_encoder(sentence):
    words = words_of(sentence * 5000)
    pieces = split_pieces(words, load_network().vocabulary)
    passages = cut_passages(words, pieces)
    windows = [window for passage in passages for window in passage]
    assert len(passages) > 1
    assert [0, *(end for _, end in windows)] == [*(start for start, _ in windows), len(words)]
    assert max(pieces.first[end] - pieces.first[start] for start, end in windows) <= WINDOW_PIECES
