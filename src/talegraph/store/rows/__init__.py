"""Records as rows, and back. A field goes to the column of its name.

To store a new kind of frozen record, give it a table in schema.sql with `document`, `number` and a column
for each field. Then add `columns_of(Kind, records)` in `from_records`, and call `records_in(db, table, Kind,
document_id)` in `to_records`. `tables` finds the rest in the schema, so it is replaced, renamed and removed
with its document.
"""
