"""A vector for each sentence. They rest on the text alone, so corrections to the cast leave them valid."""

import numpy as np

from talegraph.models.sbert import DIMENSIONS, Sbert
from talegraph.search.threads import on_every_core
from talegraph.store import Store
from talegraph.store.columns import read_columns
from talegraph.store.derived import Progress, for_documents
from talegraph.store.packing import pack_arrays, unpack_arrays

_NAME = "vectors/1"
_SCALE = 400  # no component of a unit vector of this model comes near 127/400
_ROWS_AT_ONCE = 512  # converted to floats while they are still in the processor's cache


def load_vectors(store: Store, model: Sbert, progress: Progress = None) -> np.ndarray:
    """int8, (sentences, 384), in the order of the index."""
    return unpack_arrays(store.derived(_NAME, lambda: _merge(store, model, progress)))[0]["vectors"]


def cosines(vectors: np.ndarray, unit: np.ndarray) -> np.ndarray:
    starts = range(0, len(vectors), _ROWS_AT_ONCE)
    return (
        np.concatenate([vectors[at : at + _ROWS_AT_ONCE].astype(np.float32) @ unit for at in starts]) / _SCALE
    )


def _merge(store: Store, model: Sbert, progress: Progress) -> bytes:
    parts, ids = [np.zeros((0, DIMENSIONS), np.int8)], store.ids()

    def load(document: str) -> list[list[str]]:
        text, spans = store.text(document), read_columns(store, document, "sentences", "start", '"end"')
        return [[text[start:end]] for start, end in zip(*spans)]

    def embed(sentences: list[list[str]]) -> bytes:
        rows = []
        for [vector] in on_every_core(model.sentence_vectors, sentences):
            rows.append(np.clip(np.rint(vector * _SCALE), -127, 127))
            if progress:
                progress((len(parts) - 1 + len(rows) / len(sentences)) / len(ids))
        return pack_arrays({"vectors": np.array(rows, np.int8).reshape(-1, DIMENSIONS)}, compress=False)

    for _, blob in for_documents(store, ids, _NAME, load, embed, False, None):
        parts.append(unpack_arrays(blob)[0]["vectors"])
    return pack_arrays({"vectors": np.concatenate(parts)}, compress=False)
