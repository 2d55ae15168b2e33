"""What the watch tells the person, and what is remembered between launches."""

from dataclasses import dataclass, field
from datetime import date, datetime


@dataclass(frozen=True, slots=True)
class Notice:
    """One notification. Clicking it shows the row `item_id`, or else Today."""

    title: str
    text: str
    item_id: str = ""


@dataclass(frozen=True, slots=True)
class Told:
    """What has been announced, so that nothing is announced twice. It holds no mail text.

    Attributes:
        since: When the watch first looked. Answers from before then are not news.
        keys: The day on which each piece of news was told.
        count: How many notifications were shown on `day`.
    """

    since: datetime | None = None
    keys: dict[str, date] = field(default_factory=dict)
    briefed_on: date | None = None
    day: date | None = None
    count: int = 0
