"""How every ONNX graph is run here: on one core of the processor, so that callers choose the threads."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np

_SLOWER_FUSED = ["SkipLayerNormFusion"]  # the fused operator takes five times as long as its parts


def usable_cores() -> int:
    """The cores that this process may use, which a batch system or `taskset` can limit."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def release_memory() -> None:
    """Hand back what sessions and arrays have freed, which glibc would keep."""
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


class Session:
    """An ONNX graph, ready to run. A call frees the interpreter, so threads can share a session.

    `weights` supplies, by name, the initializers that the graph's file declares as external.
    """

    def __init__(self, graph: Path, weights: Mapping[str, np.ndarray] | None = None) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # importing it otherwise saves and sends a device id
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # no two calls have the same shapes
        if weights:
            values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
            options.add_external_initializers(list(weights), values)
        self._session = onnxruntime.InferenceSession(
            graph, options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER_FUSED
        )
        self.inputs: list[str] = [each.name for each in self._session.get_inputs()]
        self.shapes: list[list] = [each.shape for each in self._session.get_inputs()]

    def run(self, *inputs: np.ndarray) -> list[np.ndarray]:
        """All of the graph's outputs, for arrays in the order of `inputs`."""
        return self._session.run(None, dict(zip(self.inputs, inputs, strict=True)))
