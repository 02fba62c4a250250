"""The files that BookNLP 1.0 writes, so that scripts made for those keep working."""
