"""From files to documents: `find` lists what there is to read, and `load` reads one item of that list.

    search -> Item -> formats -> plain, html, epub, pdf, tei... -> Manuscript -> layout -> Document

A format's module only cuts its text into blocks. `layout` then tells them apart, in the same way for all:
`matter` and `contents` leave out what is not story, `plays` finds speeches, `outline` chooses the headings
and `chapters` makes chapters of them.
"""

from talegraph.sources.items import Item, Options, SourceWarning, fingerprint
from talegraph.sources.loading import load
from talegraph.sources.search import find

__all__ = ["Item", "Options", "SourceWarning", "find", "fingerprint", "load"]
