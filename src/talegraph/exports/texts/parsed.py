"""The parse as CoNLL-U, and the conceptual graphs in PENMAN notation."""

from collections.abc import Callable, Iterator
from pathlib import Path

from talegraph.exports.escaping import printable
from talegraph.exports.fields import generator
from talegraph.exports.files import open_text
from talegraph.exports.selection import Selection
from talegraph.mining.graphs.documents import conllu_blocks, penman_blocks
from talegraph.records.analysis import Analysis


def write_conllu(selection: Selection, path: Path) -> None:
    _write(selection, path, conllu_blocks, "# generator =")


def write_penman(selection: Selection, path: Path) -> None:
    _write(selection, path, penman_blocks, "# ::generator")


def _write(
    selection: Selection, path: Path, blocks_of: Callable[[Analysis], Iterator[str]], comment: str
) -> None:
    with open_text(path) as file:
        for analysis in selection.analyses:
            for number, block in enumerate(blocks_of(analysis)):
                if not number and not block.startswith(comment):
                    file.write(f"{comment} {generator([analysis])}\n")
                file.write(printable(block, "\ufffd"))  # a space would leave a word empty
