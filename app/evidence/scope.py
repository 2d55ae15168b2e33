"""Which of the changed threads are judged."""

from app.store import messages, readings, stale
from app.workspace import Workspace


def stale_in_look_back(ws: Workspace) -> list[str]:
    settings = ws.settings
    changed = stale.threads(ws.index)
    return messages.in_scope(ws.index, changed, settings.since, settings.judged_threads)


def threads_to_judge(ws: Workspace) -> list[str]:
    """Once the evidence stage has run: those threads, less the ones that are only mass mail."""
    return readings.read_threads(ws.index, stale.threads(ws.index))
