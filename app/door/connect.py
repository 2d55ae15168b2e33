"""The lines that add the door to the common assistants."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

from app.workspace import default_home

NAME = "loose-ends"


def snippets(home: Path) -> dict[str, str]:
    """By the assistant's name, and where the text goes."""
    program, *arguments = command = _command(home)
    line = (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(command)
    server = {NAME: {"command": program, "args": arguments}}
    return {
        "Claude Desktop (claude_desktop_config.json)": json.dumps({"mcpServers": server}, indent=2),
        "Claude Code (in a terminal)": f"claude mcp add {NAME} -- {line}",
        "Codex (in a terminal)": f"codex mcp add {NAME} -- {line}",
        "Cursor (mcp.json)": json.dumps({"mcpServers": server}, indent=2),
        "VS Code (mcp.json)": json.dumps({"servers": server}, indent=2),
    }


def _command(home: Path) -> list[str]:
    """The console program stands beside the interpreter, or beside the bundled window."""
    program = Path(sys.executable).with_name(f"{NAME}.exe" if sys.platform == "win32" else NAME)
    return [str(program), *([] if home == default_home() else ["--home", str(home)]), "mcp"]
