"""The store and the clock, which everything in the core is given."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import platformdirs

from app.clock import Clock
from app.store import events
from app.store.database import storage_errors
from app.store.index import open_index
from app.store.record import open_record
from app.store.settings import SETTINGS
from app.values.receipts import Actor, Event
from app.values.settings import Settings


def default_home() -> Path:
    return platformdirs.user_data_path("Loose Ends", appauthor=False)


class Workspace:
    """One thread's connections to a home. Other threads and processes open their own."""

    def __init__(self, home: Path, clock: Clock) -> None:
        self.home = home
        self.clock = clock
        with storage_errors(home):
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.record = open_record(home / "record.db")
            self.index = open_index(home / "index.db")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.index.close()
        self.record.close()

    @property
    def settings(self) -> Settings:
        """Read afresh each time, as another process may change them."""
        return SETTINGS.get(self.record)

    def change_settings(self, **changes: Any) -> Settings:
        with self.record.atomic():
            settings = replace(self.settings, **changes)
            SETTINGS.put(self.record, settings)
        return settings

    def log(
        self, actor: Actor, subject: str, old: str, new: str, reason: str, digest: str = ""
    ) -> None:
        """Call it in the same transaction as the change that it records."""
        event = Event(self.clock.now(), actor, subject, old, new, reason, digest)
        events.append(self.record, event)
