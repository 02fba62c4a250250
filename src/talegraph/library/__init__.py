"""The public API. Each method is a few lines that call the step which does the work.

Heavy steps are imported where they are called, so that a listing starts quickly.
"""

from talegraph.library.changes import Changes
from talegraph.library.findings import Findings
from talegraph.library.outputs import Outputs
from talegraph.library.searches import Searches


class Library(Findings, Searches, Changes, Outputs):
    """A library file, as `talegraph.build` and `talegraph.open` give it. There is nothing to close.

    Characters are named by any alias, and documents by id, title or file name. `document=` also chooses
    several by their metadata, as "author=Austen" or "year=1800..1850".
    """
