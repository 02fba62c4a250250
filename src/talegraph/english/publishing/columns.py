"""What tables call their columns. The first that a table has is used, unless an option names another."""

TEXT_COLUMNS = ("text", "body", "content", "story", "passage", "paragraph", "sentence", "abstract", "review")
CLASS_COLUMNS = ("class", "label", "category", "topic")
