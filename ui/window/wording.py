"""Dates, ages and counts as people say them. Dates follow the system's locale."""

from datetime import date, datetime
from functools import cache

from PySide6.QtCore import QDate, QLocale, QTime

from app.clock import Clock
from app.wording import count


def day_comes_first() -> bool:
    return _day_comes_first(QLocale().name())


def long_day(day: date, today: date) -> str:
    return _format(day, f"dddd, {_date_pattern(day, today, 'MMMM')}")


def short_day(day: date, today: date) -> str:
    """A word within the week around today, and otherwise a date."""
    ahead = (day - today).days
    if abs(ahead) <= 1:
        return ("yesterday", "today", "tomorrow")[ahead + 1]
    if 0 < ahead < 7:
        return _format(day, "dddd")
    return _format(day, _date_pattern(day, today, "MMM"))


def day_of(moment: datetime, clock: Clock) -> str:
    return short_day(clock.local(moment).date(), clock.today())


def day_and_time(moment: datetime, clock: Clock) -> str:
    local = clock.local(moment)
    time = QLocale().toString(QTime(local.hour, local.minute), QLocale.FormatType.ShortFormat)
    return f"{day_of(moment, clock)}, {time}"


def age(days: int) -> str:
    return count(days, "day") if days > 0 else "today"


def ago(moment: datetime, clock: Clock) -> str:
    minutes = int((clock.now() - moment).total_seconds() // 60)
    if minutes < 1:
        return "just now"
    if minutes < 60:
        return f"{minutes} min ago"
    if minutes < 24 * 60:
        return f"{count(minutes // 60, 'hour')} ago"
    return f"{count(clock.days_since(moment), 'day')} ago"


def dotted(*parts: str) -> str:
    return "  ·  ".join(part for part in parts if part)


def _format(day: date, pattern: str) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), pattern)


def _date_pattern(day: date, today: date, month: str) -> str:
    if day_comes_first():
        return f"d {month}" if day.year == today.year else f"d {month} yyyy"
    return f"{month} d" if day.year == today.year else f"{month} d, yyyy"


@cache
def _day_comes_first(locale: str) -> bool:
    pattern = QLocale(locale).dateFormat(QLocale.FormatType.ShortFormat)
    return locale != "C" and pattern.find("d") < pattern.find("M")
