"""The layout, and when the person last looked. Losing the file loses nothing that matters."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

BETWEEN_VISITS = timedelta(hours=4)


class Memory:
    def __init__(self, home: Path) -> None:
        self._file = QSettings(str(home / "window.ini"), QSettings.Format.IniFormat)

    def get(self, name: str, default: Any = None) -> Any:
        return self._file.value(name, default)

    def put(self, name: str, value: object) -> None:
        self._file.setValue(name, value)

    @property
    def last_visit(self) -> datetime | None:
        """When the visit before this one ended, or None during the first."""
        return self._moment("last_visit")

    def note_presence(self, now: datetime) -> bool:
        """Return whether this begins a new visit."""
        seen = self._moment("seen")
        self.put("seen", now.isoformat())
        if not seen or now - seen < BETWEEN_VISITS:
            return False
        self.put("last_visit", seen.isoformat())
        return True

    def _moment(self, name: str) -> datetime | None:
        return datetime.fromisoformat(text) if (text := self.get(name)) else None
