"""With no command: open the window or, where none can be shown, do the day's work without it."""

import os
import sys
from pathlib import Path

from app.clock import Clock
from app.store.database import storage_errors
from app.wording import count
from app.workspace import Workspace
from ui.cli.output import say

PACKET = "packet"


def open_window(home: Path, clock: Clock, in_tray: bool) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        return _print_the_day(home, clock, "there is no display")
    try:
        from ui.window.launch import run
    except ImportError as error:
        return _print_the_day(home, clock, f"Qt could not be loaded ({error})")
    return run(home, clock, in_tray=in_tray)


def _print_the_day(home: Path, clock: Clock, reason: str) -> int:
    from app.corrections.ledger import items
    from app.packet.export import export
    from app.queue.drafts import to_review
    from app.review import open_questions
    from app.run import sync
    from app.status import status

    say(f"No window was opened, because {reason}. Here is today's list instead.")
    with storage_errors(home), Workspace(home, clock) as ws:
        sync(ws)
        say()
        for blocker in status(ws).blockers:
            say(f"  ! {blocker}")
        active = [item for item in items(ws) if item.active]
        for item in active:
            days = count(clock.days_since(item.opened_at), "day")
            say(f"  - {item.description} ({f'due {item.due}' if item.due else days})")
        if not active:
            say("  No open loose ends in the mail that was read.")
        say()
        drafts, questions = len(to_review(ws)), len(open_questions(ws))
        say(f"{count(drafts, 'draft')} and {count(questions, 'question')} for you in the window.")
        say(export(ws, home / PACKET).sentence)
    return 0
