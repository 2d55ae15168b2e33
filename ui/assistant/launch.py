"""The `mcp` command."""

from argparse import Namespace
from importlib.util import find_spec

from app.errors import LooseEndsError
from app.workspace import Workspace


def run(ws: Workspace, options: Namespace) -> None:
    if not find_spec("mcp"):
        raise LooseEndsError("The door needs the extra `assistant`: pip install '.[assistant]'.")
    from ui.assistant.server import build_server

    build_server(ws.home, ws.clock).run()
