"""Where documents came from, and what they are known by when their files change."""

from typing import NamedTuple

from talegraph.records.versions import Versions


class Origin(NamedTuple):
    """A document's file, and what tells whether it has changed. schema.sql describes each field."""

    source: str
    fingerprint: str
    digest: str
    options: str = "{}"
    checksum: str = ""


class State(NamedTuple):
    """What a saved document was made from, and by what."""

    origin: Origin
    recipe: str
    versions: Versions
    arrival: str
