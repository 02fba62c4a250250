"""How well an assistant answers with the MCP tools."""
