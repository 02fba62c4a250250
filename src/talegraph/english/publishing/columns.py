"""What tables call their columns. The first that a table has is used, unless an option names another."""

TEXT_COLUMNS = ("text", "body", "content", "story", "passage", "paragraph", "sentence", "abstract", "review")
CLASS_COLUMNS = ("class", "label", "category", "topic")
# In a table of metadata, those that may name the documents, the most exact first.
KEY_COLUMNS = ("document", "path", "file", "filename", "file name", "id", "title", "book", "novel", "name")
MISSING_VALUES = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "-", "–", "?"})
