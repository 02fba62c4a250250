"""A cross-encoder (ms-marco-MiniLM-L6-v2), which reads a question and a sentence together.

Like SBERT it is not shipped, and comes from `TALEGRAPH_RERANKER`, the Hugging Face cache or the hub. Its
safetensors file is quantised as it is loaded into a graph that training/ranking/graph.py writes.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from talegraph.errors import MissingPartError
from talegraph.models import hub
from talegraph.models.sessions import Session
from talegraph.models.wordpiece import Tokenizer

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
FILES = ("tokenizer.json", "model.safetensors")
GRAPH = Path(__file__).with_name("cross_encoder.onnx")

_LONGEST = 96  # word pieces of question and sentence together
_LARGEST_WEIGHT = 63  # 7 bits, since 8 would overflow on processors without VNNI


class CrossEncoder:
    """Safe to share between threads. Each pair is run alone, so its score does not depend on the others."""

    def __init__(self, folder: Path) -> None:
        from safetensors import safe_open

        self._tokenizer = Tokenizer(folder / FILES[0], _LONGEST)
        file: Any = safe_open(folder / FILES[1], "numpy")
        self._file = file
        self._session = Session(GRAPH, self._graph_weights())
        self._positions = self._file.get_tensor("bert.embeddings.position_embeddings.weight")
        self._types = self._file.get_tensor("bert.embeddings.token_type_embeddings.weight")

    def score(self, question: str, sentence: str) -> float:
        """Log odds that the sentence is relevant."""
        pair = self._tokenizer.encode(question, sentence)
        table = self._file.get_slice("bert.embeddings.word_embeddings.weight")  # half the file: never loaded
        words = np.concatenate([table[piece : piece + 1] for piece in pair.ids])
        embeddings = words + self._positions[: len(words)] + self._types[pair.type_ids]
        return float(self._session.run(embeddings[None])[0].item())

    def _graph_weights(self) -> dict[str, np.ndarray]:
        """A matrix becomes small integers and a scale for each output. Vectors stay as they are."""
        weights, names = {}, self._file.keys()
        for name in names:
            if not name.endswith(("_embeddings.weight", "position_ids")):
                weights[name] = array = self._file.get_tensor(name)
                if array.ndim == 2:
                    weights[f"{name}.scale"] = scale = np.abs(array).max(axis=1) / _LARGEST_WEIGHT
                    weights[name] = np.ascontiguousarray(np.rint(array / scale[:, None]).astype(np.int8).T)
        return weights


def load() -> CrossEncoder:
    """The model, loaded once a process. Raises `MissingPartError` when there is no copy and no network."""
    return _load(hub.model_folder(REPOSITORY, FILES, "TALEGRAPH_RERANKER"))


@cache
def _load(folder: Path) -> CrossEncoder:
    try:
        return CrossEncoder(folder)
    except Exception as error:  # neither library has a base class for its errors
        raise MissingPartError(f"{folder}: the cross-encoder there cannot be loaded") from error
