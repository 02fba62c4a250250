"""The reader's ONNX graphs. training/reader/heads.py defines what each takes and gives."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from threading import Lock

import numpy as np
import onnxruntime

from talegraph.reader.pieces import Pieces, Vocabulary
from talegraph.reader.windows import Window

SHIPPED_MODEL = Path(__file__).parent / "model"
_SLOWER_FUSED = ["SkipLayerNormFusion"]  # the fused operator takes five times as long as its parts


class Network:
    """Each call uses one core and frees the interpreter, so threads can share a network."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sessions: dict[str, tuple[onnxruntime.InferenceSession, list[str]]] = {}
        self._loading = Lock()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.folder / "vocab.txt")

    def run(self, graph: str, *inputs: np.ndarray) -> list[np.ndarray]:
        session, names = self._sessions.get(graph) or self._load(graph)
        return session.run(None, dict(zip(names, inputs, strict=True)))

    def encode(self, pieces: Pieces, windows: Sequence[Window]) -> np.ndarray:
        """Word vectors. One window a call: in int8, a batch would change each member's result."""
        return np.concatenate([self.run("encoder", *pieces.window(*window))[0] for window in windows])

    def _load(self, graph: str) -> tuple[onnxruntime.InferenceSession, list[str]]:
        with self._loading:
            if graph not in self._sessions:
                options = onnxruntime.SessionOptions()
                options.intra_op_num_threads = options.inter_op_num_threads = 1
                options.enable_mem_pattern = False  # no two calls have the same shapes
                path = self.folder / f"{graph}.onnx"
                session = onnxruntime.InferenceSession(
                    path, options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER_FUSED
                )
                self._sessions[graph] = session, [each.name for each in session.get_inputs()]
            return self._sessions[graph]


@cache
def load_network(folder: Path = SHIPPED_MODEL) -> Network:
    onnxruntime.disable_telemetry_events()
    return Network(folder)
