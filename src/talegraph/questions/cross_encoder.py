"""A cross-encoder (ms-marco-MiniLM-L6-v2), which reads a question and a sentence together.

Like SBERT it is not shipped, and comes from `TALEGRAPH_RERANKER`, the Hugging Face cache or the hub. Its
safetensors file is quantised as it is loaded into a graph that training/ranker_graph.py writes.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from talegraph.errors import MissingPartError
from talegraph.lexicon import hub

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
FILES = ("tokenizer.json", "model.safetensors")
GRAPH = Path(__file__).with_name("cross_encoder.onnx")
WIDTH = 384
LONGEST = 96  # word pieces of question and sentence together


class CrossEncoder:
    """Safe to share between threads. Each pair is run alone, so its score does not depend on the others."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from safetensors import safe_open
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / FILES[0]))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(LONGEST)
        file: Any = safe_open(folder / FILES[1], "numpy")
        self._file = file
        self._positions, self._types = (
            self._file.get_tensor(f"bert.embeddings.{name}_embeddings.weight")
            for name in ("position", "token_type")
        )
        self._head = [
            self._file.get_tensor(f"{layer}.{part}")
            for layer in ("bert.pooler.dense", "classifier")
            for part in ("weight", "bias")
        ]
        supplied = self._encoder_weights()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in supplied.values()]
        options.add_external_initializers(list(supplied), values)
        self._session = onnxruntime.InferenceSession(GRAPH, options, ["CPUExecutionProvider"])

    def _encoder_weights(self) -> dict[str, np.ndarray]:
        supplied, names = {}, self._file.keys()
        for name in names:
            if name.startswith(("bert.encoder.", "bert.embeddings.LayerNorm")):
                supplied[name] = array = self._file.get_tensor(name)
                if array.ndim == 2:  # 7 bits, since 8 would overflow on processors without VNNI
                    supplied[f"{name}.scale"] = scale = np.abs(array).max(axis=1) / 63
                    supplied[name] = np.ascontiguousarray(np.rint(array / scale[:, None]).astype(np.int8).T)
        return supplied

    def score(self, question: str, sentence: str) -> float:
        """Log odds that the sentence is relevant."""
        pair = self._tokenizer.encode(question, sentence)
        table = self._file.get_slice("bert.embeddings.word_embeddings.weight")
        words = np.concatenate([table[piece : piece + 1] for piece in pair.ids])
        embeddings = words + self._positions[: len(words)] + self._types[pair.type_ids]
        first = self._session.run(None, {"embeddings": embeddings[None]})[0][0, 0]
        pooler, pooler_bias, classifier, bias = self._head
        return float((classifier @ np.tanh(pooler @ first + pooler_bias) + bias)[0])

    def scores(self, question: str, sentences: Sequence[str]) -> np.ndarray:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return np.array(list(pool.map(partial(self.score, question), sentences)))


def load() -> CrossEncoder:
    """The model, loaded once a process. Raises `MissingPartError` when there is no copy and no network."""
    return _load(hub.model_folder(REPOSITORY, FILES, "TALEGRAPH_RERANKER"))


@cache
def _load(folder: Path) -> CrossEncoder:
    try:
        return CrossEncoder(folder)
    except Exception as error:  # none of the three libraries has a base class for its errors
        raise MissingPartError(f"{folder}: the cross-encoder there cannot be loaded") from error
