"""The MCP server. FastMCP reads its settings when it is first imported, so the defaults are set here."""

import os

os.environ.setdefault("FASTMCP_CHECK_FOR_UPDATES", "off")
