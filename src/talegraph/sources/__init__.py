"""From files to documents: `find` lists what there is to read, and `load` reads one item of that list."""

from talegraph.sources.formats import FORMATS, load
from talegraph.sources.items import Item, Options, SourceWarning, fingerprint
from talegraph.sources.search import find

__all__ = ["FORMATS", "Item", "Options", "SourceWarning", "find", "fingerprint", "load"]
