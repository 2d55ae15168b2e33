"""Whether the first run is needed, and where in it the person left off."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from app.first_run.mail_access import is_locked
from app.store.shelf import Slot
from app.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Bookmark:
    begun: bool = False
    added_paths: tuple[str, ...] = ()
    asked_for_access: bool = False


BOOKMARK = Slot("first_run", Bookmark())


def needs_first_run(ws: Workspace) -> bool:
    """Its page on access also serves a grant that was lost."""
    sources = ws.settings.sources
    return not sources or any(is_locked(Path(source)) for source in sources)


def bookmark(ws: Workspace) -> Bookmark:
    return BOOKMARK.get(ws.record)


def remember(ws: Workspace, **changes: Any) -> None:
    BOOKMARK.put(ws.record, replace(bookmark(ws), **changes))
