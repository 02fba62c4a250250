"""The words of a book that are not its story: headings, front and back matter, stage directions."""
