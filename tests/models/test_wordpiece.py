import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.models.wordpiece import Tokenizer

tokenizers = pytest.importorskip("tokenizers")

PIECES = "[UNK] [CLS] [SEP] a an ann ##a ##n ##e ##ne zo ##o i , “ $ # 三 σ ##σ 1 ##1".split()
TEXTS = st.text("AannneëéZzoİΣ1 \n\t\xa0,“$#—三四€\x1b\u200b\u0301", max_size=24)
LONGEST = 12


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    reference = tokenizers.BertWordPieceTokenizer({piece: number for number, piece in enumerate(PIECES)})
    path = tmp_path_factory.mktemp("model") / "tokenizer.json"
    reference.save(str(path))
    reference.enable_truncation(LONGEST)
    return Tokenizer(path, LONGEST), reference


@settings(derandomize=True, max_examples=300, deadline=None)
@given(text=TEXTS, second=st.none() | TEXTS.filter(bool))
def test_pieces_agree_with_the_reference(both, text, second):
    ours, reference = (tokenizer.encode(text, second) for tokenizer in both)
    assert ours == (reference.ids, reference.type_ids, reference.offsets)
