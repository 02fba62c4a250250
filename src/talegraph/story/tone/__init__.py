"""Warmth and hostility."""
