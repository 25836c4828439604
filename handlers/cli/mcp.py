"""`jobdoctor mcp` serves the doctor to a coding agent."""

import sys
from importlib.util import find_spec

from handlers.cli.setup import COULD_NOT, RulesOption, stop


def mcp(config: RulesOption = None) -> None:
    """Give an agent read-only tools, as an MCP server on standard input and output."""
    if find_spec("mcp") is None:
        install = f"{sys.executable} -m pip install -c constraints.txt '.[mcp]'"
        stop(f"This needs the extra `mcp`. In a clone of Job Doctor, run:\n  {install}", COULD_NOT)
    from handlers.mcp import server_for

    server_for(config).run()
