import pytest

from talegraph.errors import MissingPartError
from talegraph.models import sbert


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


def test_with_no_network_the_error_says_what_to_do(monkeypatch, tmp_path):
    def unreachable(*arguments):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.hf_hub_download", unreachable)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.delenv("TALEGRAPH_SBERT", raising=False)
    with pytest.raises(MissingPartError, match="set TALEGRAPH_SBERT"):
        sbert.load()
