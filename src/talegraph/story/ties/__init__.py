"""Kinship and roles."""
