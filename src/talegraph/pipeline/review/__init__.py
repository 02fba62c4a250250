"""The review of a library: its queue, the saving of answers, and their files."""
