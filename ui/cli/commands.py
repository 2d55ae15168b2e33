"""Open the home and carry out one command. Each command imports only what it needs."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

from app.clock import Clock
from app.errors import RefusedError, SourceError
from app.store.database import storage_errors
from app.store.hold import HOLD
from app.workspace import Workspace, default_home
from ui.cli.output import warn

COMMANDS = {
    "sync": "ui.cli.sync:run",
    "ledger": "ui.cli.listings:ledger",
    "drafts": "ui.cli.listings:drafts",
    "questions": "ui.cli.listings:questions",
    "schedule": "ui.cli.listings:schedule",
    "messages": "ui.cli.mail:messages",
    "search": "ui.cli.mail:search",
    "status": "ui.cli.status:show",
    "export": "ui.cli.packet:export",
    "calendar": "ui.cli.packet:calendar",
    "guard": "ui.cli.packet:guard",
    "mcp": "ui.assistant.launch:run",
}
# These speak of a hold and of missing mail in their own way.
SELF_REPORTING = ("sync", "status", "mcp")


def perform(options: Namespace) -> int:
    if options.command == "inspect":
        from ui.cli.inspect import show

        return show(options)
    clock = Clock(options.now)
    home = _prepare_home(options, clock)
    if not options.command:
        from ui.cli.opening import open_window

        return open_window(home, clock, options.tray)
    command: Callable[[Workspace, Namespace], None] = resolve_name(COMMANDS[options.command])
    with storage_errors(home), Workspace(home, clock) as ws:
        if options.command != "sync":
            _fill_empty_index(ws)
        command(ws, options)
        if options.command not in SELF_REPORTING:
            _warn_of_gaps(ws)
    return 0


def _prepare_home(options: Namespace, clock: Clock) -> Path:
    if not options.demo:
        return options.home or default_home()
    from app.demo.install import demo_home, install_demo

    home: Path = options.home or demo_home()
    if home.resolve() == default_home().resolve():
        raise RefusedError(f"{home} is the home for your own mail, so the demo needs another.")
    with storage_errors(home), Workspace(home, clock) as ws:
        install_demo(ws)
    return home


def _fill_empty_index(ws: Workspace) -> None:
    """An index that was deleted, damaged or outdated would otherwise look like no loose ends."""
    from app.store import messages

    if ws.settings.sources and not messages.count(ws.index):
        from app.run import sync

        with suppress(RefusedError, SourceError):
            sync(ws, wait=0)


def _warn_of_gaps(ws: Workspace) -> None:
    from app.status import unread_mail

    if hold := HOLD.get(ws.record):
        warn(hold.sentence)
    for sentence in unread_mail(ws):
        warn(sentence)
