"""Multimodal clusters of a formal context."""
