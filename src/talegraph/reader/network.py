"""The reader's ONNX graphs. training/reader/heads.py defines what each takes and gives."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from threading import Lock

import numpy as np

from talegraph.models.sessions import Session, release_memory
from talegraph.reader.tokenising.pieces import Pieces, Vocabulary
from talegraph.reader.tokenising.windows import Window

SHIPPED_MODEL = Path(__file__).parent / "model"
GRAPHS = ("encoder", "tokens", "sentences", "labels", "mentions", "quotations", "speakers", "antecedents")


class Network:
    """Each call uses one core and frees the interpreter, so threads can share a network."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sessions: dict[str, Session] = {}
        self._loading = Lock()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.folder / "vocab.txt")

    @cached_property
    def entity_width(self) -> int:
        """Of the vector of a mention or a quotation."""
        return self.session("antecedents").shapes[0][-1]

    def run(self, graph: str, *inputs: np.ndarray) -> list[np.ndarray]:
        return (self._sessions.get(graph) or self.session(graph)).run(*inputs)

    def encode(self, pieces: Pieces, windows: Sequence[Window]) -> np.ndarray:
        """Word vectors. One window a call: in int8, a batch would change each member's result."""
        return np.concatenate([self.run("encoder", *pieces.window(*window))[0] for window in windows])

    def session(self, graph: str) -> Session:
        """Each graph is loaded once, by the first thread that needs it."""
        with self._loading:
            if graph not in self._sessions:
                self._sessions[graph] = Session(self.folder / f"{graph}.onnx")
            return self._sessions[graph]

    def unload(self) -> None:
        """Free the graphs' memory. They are loaded again when they are next needed."""
        with self._loading:
            self._sessions.clear()
        release_memory()


@cache
def load_network(folder: Path = SHIPPED_MODEL) -> Network:
    return Network(folder)
