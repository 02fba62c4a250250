"""What every format is turned into: a text, cut into blocks that have not yet been told apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Block(NamedTuple):
    """A paragraph, a heading or any other run of text that stands apart."""

    text: str
    start: int = 0
    level: int = 0  # of a heading that the format marks as one: 1 is the highest
    speaker: str = ""  # in a play
    aside: bool = False  # known not to be part of the story

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class Manuscript:
    text: str
    blocks: Sequence[Block]
    title: str = ""
    cast_list: tuple[str, ...] = ()
    loss: str = ""  # what could not be read


def join_blocks(blocks: Iterable[Block], title: str = "", cast_list: tuple[str, ...] = ()) -> Manuscript:
    """Make a text for a format that has none of its own, with a blank line between blocks."""
    placed, start = [], 0
    for block in blocks:
        placed.append(block._replace(start=start))
        start += len(block.text) + 2
    return Manuscript("\n\n".join(block.text for block in placed), placed, title, cast_list)
