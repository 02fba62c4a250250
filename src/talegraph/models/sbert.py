"""Sentence and word vectors from SBERT (all-MiniLM-L6-v2, as int8 ONNX).

The model is not shipped. It comes from a folder that the caller or `TALEGRAPH_SBERT` names, else from the
Hugging Face cache, and from the hub only when the cache lacks it.
"""

import os
from collections.abc import Sequence
from functools import cache, partial
from hashlib import file_digest
from pathlib import Path

import numpy as np

from talegraph.errors import MissingPartError
from talegraph.models import hub
from talegraph.models.sessions import Session
from talegraph.models.wordpiece import Tokenizer
from talegraph.records.document import Span

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
LONGEST = 256  # word pieces; the model was trained on no more

_VARIABLE = "TALEGRAPH_SBERT"
_TOKENIZER = "tokenizer.json"
_WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
FILES = (_TOKENIZER, _WEIGHTS[0])  # what is downloaded


class Sbert:
    """A loaded model, safe to share between threads.

    Each text is run alone and on one thread, because int8 output depends on what else is in a batch.
    """

    def __init__(self, weights: Path, tokenizer: Path) -> None:
        try:
            self._session = Session(weights)
            self._tokenizer = Tokenizer(tokenizer, LONGEST)
        except Exception as error:  # ONNX Runtime has no base class for its errors
            raise MissingPartError(f"{tokenizer.parent}: the SBERT model there cannot be loaded") from error

    def piece_vectors(self, text: str) -> tuple[np.ndarray, list[Span]]:
        """The (pieces, 384) vectors of a text, and each piece's characters: (0, 0) for [CLS] and [SEP]."""
        encoding = self._tokenizer.encode(text)
        ids = np.array([encoding.ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(*(feed[name] for name in self._session.inputs))[0][0], encoding.offsets

    def sentence_vectors(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors, (texts, 384)."""
        return _unit_rows([self.piece_vectors(text)[0].mean(axis=0) for text in texts])

    def word_vectors(self, text: str, spans: Sequence[Span]) -> np.ndarray:
        """Unit vectors, (spans, 384), of words in context. A word beyond `LONGEST` is read by itself."""
        vectors, offsets = self.piece_vectors(text)
        rows = []
        for start, end in spans:
            pieces = [piece for piece, (left, right) in enumerate(offsets) if left < end and right > start]
            rows.append((vectors[pieces] if pieces else self.piece_vectors(text[start:end])[0]).mean(axis=0))
        return _unit_rows(rows)


def _unit_rows(rows: list[np.ndarray]) -> np.ndarray:
    matrix = np.array(rows, dtype=np.float32).reshape(-1, DIMENSIONS)
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)


def load(folder: str | os.PathLike[str] | None = None) -> Sbert:
    """The model, loaded once a process. Raises `MissingPartError` when there is no copy and no network."""
    return _load(Path(folder) if folder else hub.model_folder(REPOSITORY, FILES, _VARIABLE))


def version(folder: str | os.PathLike[str] | None = None) -> str:
    """What `load` would use: the hub's revision, or the digest of the weights in a user's folder."""
    if named := folder or os.environ.get(_VARIABLE):
        with _weights_in(Path(named)).open("rb") as file:
            return f"sha256:{file_digest(file, 'sha256').hexdigest()}"
    return f"{REPOSITORY}@{hub.REVISIONS[REPOSITORY]}"


@cache
def _load(folder: Path) -> Sbert:
    return Sbert(_weights_in(folder), folder / _TOKENIZER)


def _weights_in(folder: Path) -> Path:
    weights = next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)
    if weights is None or not (folder / _TOKENIZER).is_file():
        raise MissingPartError(f"{folder}: an SBERT folder needs {' and '.join(FILES)}")
    return weights


cached_copy = partial(hub.cached_copy, files=FILES)
