"""The table of documents, whose columns are those of the library's metadata."""

import re
from collections.abc import Iterator, Sequence

from talegraph.exports.fields import generator
from talegraph.exports.selection import Selection
from talegraph.exports.tables.table import Row, Table, numbers, texts
from talegraph.store.metadata import columns_in

_WHOLE = r"0|-?[1-9]\d{0,14}"  # "007" is a name


def documents_table(selection: Selection) -> Table:
    metadata = selection.metadata
    kinds = {
        name: _kind([values[name] for values in metadata.values() if name in values])
        for name in columns_in(metadata)
        if name not in ("title", "class")
    }

    def rows(selection: Selection) -> Iterator[Row]:
        for analysis in selection.analyses:
            document = analysis.document
            own = metadata[document.id]
            yield {
                "document": document.id,
                "title": own["title"],
                "class": own["class"],
                "words": sum(len(document.text[start:end].split()) for start, end in document.paragraphs),
                "generator": generator([analysis]),
            } | {name: kind(own[name]) if name in own else None for name, kind in kinds.items()}

    return Table(texts("document title class") | numbers("words") | kinds | texts("generator"), rows)


def _kind(values: Sequence[str]) -> type:
    for kind, pattern in ((int, _WHOLE), (float, rf"{_WHOLE}|-?\d{{1,15}}\.\d+")):
        if all(re.fullmatch(pattern, value) for value in values):
            return kind
    return str
