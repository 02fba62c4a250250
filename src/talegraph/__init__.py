"""Who is in a book, who does what to whom, and where the text says so."""
