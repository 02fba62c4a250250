"""From files to documents: `find` lists what there is to read, and `load` reads one item of that list.

    search -> Item -> formats: plain, pdf, markup/... -> Manuscript -> structure/layout -> Document

A format's module only cuts its text into blocks. `layout` then tells them apart, in the same way for all:
`matter` finds what is not story, `plays` and `screenplays` find speeches, and `chapters` finds the headings.
"""

from talegraph.sources.items import Item, Options, SourceWarning, fingerprint
from talegraph.sources.loading import load
from talegraph.sources.search import find

__all__ = ["Item", "Options", "SourceWarning", "find", "fingerprint", "load"]
