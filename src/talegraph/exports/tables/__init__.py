"""Tables, as CSV, as Parquet and as files for Neo4j's importer. All name documents and characters alike."""

from talegraph.exports.selection import Selection
from talegraph.exports.tables import events, networks, passages, story
from talegraph.exports.tables.documents import documents_table
from talegraph.exports.tables.table import Table

_TABLES = networks.TABLES | story.TABLES | passages.TABLES | events.TABLES


def table_of(selection: Selection) -> Table:
    return documents_table(selection) if selection.table == "documents" else _TABLES[selection.table]
