"""Headings, and the chapters that they open."""
