"""The files of word processors, where styles say what a paragraph or a run of text is."""
