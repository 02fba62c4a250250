"""Writing what was found in the formats that other programs read."""

from talegraph.exports.formats import FORMATS, export_store

__all__ = ["FORMATS", "export_store"]
