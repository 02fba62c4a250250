"""Telling a manuscript's blocks apart: title, chapters, speeches, and what is not story."""
