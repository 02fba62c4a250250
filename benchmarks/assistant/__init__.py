"""How well a language model answers questions with the MCP server's tools alone. See __main__.py."""
