from hashlib import sha256

import pytest

from talegraph.errors import MissingPartError
from talegraph.models import hub, sbert


@pytest.fixture
def model():
    folder = sbert.cached_copy(sbert.REPOSITORY)
    if folder is None:
        pytest.skip("needs the SBERT model in the Hugging Face cache")
    return sbert.load(folder)


def test_sentences_that_mean_the_same_lie_close(model):
    saved, rescued, other = model.sentence_vectors(["She saved him.", "She rescued him.", "Tea is at four."])
    assert saved @ saved == pytest.approx(1)
    assert saved @ rescued > saved @ other + 0.3


def test_a_word_beyond_the_longest_text_still_has_its_vector(model):
    text = "very " * 400 + "rescued"
    (vector,) = model.word_vectors(text, [(2000, len(text))])
    assert vector @ model.sentence_vectors(["rescued"])[0] == pytest.approx(1)


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(MissingPartError, match=rf"{tmp_path.name}.*tokenizer\.json"):
        sbert.load(tmp_path)


def test_a_damaged_model_is_named(tmp_path):
    for name in "tokenizer.json", "model.onnx":
        (tmp_path / name).write_text("half a download")
    with pytest.raises(MissingPartError, match="cannot be loaded"):
        sbert.load(tmp_path)


def test_the_version_is_the_hubs_revision_or_a_folders_digest(monkeypatch, tmp_path):
    monkeypatch.delenv("TALEGRAPH_SBERT", raising=False)
    assert sbert.version() == f"{sbert.REPOSITORY}@{hub.REVISIONS[sbert.REPOSITORY]}"
    for name in "tokenizer.json", "model.onnx":
        (tmp_path / name).write_bytes(b"weights")
    assert sbert.version(tmp_path) == f"sha256:{sha256(b'weights').hexdigest()}"
