"""The time, which is passed in so that it can be pinned."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, slots=True)
class Clock:
    """The offset of `pinned` is taken as the person's time zone."""

    pinned: datetime | None = None

    def now(self) -> datetime:
        return self.pinned or datetime.now().astimezone()

    def today(self) -> date:
        return self.now().date()

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(self.pinned.tzinfo if self.pinned else None)

    def days_since(self, moment: datetime) -> int:
        return (self.today() - self.local(moment).date()).days
