"""The character network in the formats that hold a graph."""
