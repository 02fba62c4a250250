"""Screenplays in Fountain, however few their scenes or speeches."""

from talegraph.sources.decoding import decode
from talegraph.sources.manuscript import Manuscript
from talegraph.sources.structure.screenplays import read_screenplay


def read(data: bytes, encoding: str | None) -> Manuscript:
    text = decode(data, encoding)
    return Manuscript(text, read_screenplay(text))
