"""The data of one document, or of a series, as the page draws it."""
