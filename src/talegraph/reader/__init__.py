"""The reader: one small encoder, run once over a text, with light heads for all that later stages need.

text -> words, quotations -> pieces -> windows -> passages (tags, trees, mentions) -> links -> Reading
"""

from talegraph.reader.reading import parse, read

__all__ = ["parse", "read"]
