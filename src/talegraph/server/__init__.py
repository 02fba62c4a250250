"""The explorer and its JSON API, served on loopback. docs/server.md describes them."""

from talegraph.server.app import create_app

__all__ = ["create_app"]
