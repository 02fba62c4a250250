"""One module for each file format. Each only cuts its text into blocks."""
