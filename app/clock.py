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
        if self.pinned:
            return moment.astimezone(self.pinned.tzinfo)
        # Windows has no local time before the epoch, where undated mail and wrong clocks land.
        return moment.astimezone() if moment.year > 1970 else moment

    def days_since(self, moment: datetime) -> int:
        return (self.today() - self.local(moment).date()).days
