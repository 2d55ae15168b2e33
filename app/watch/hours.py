"""The person's day, by the clock on their wall."""

from datetime import date, datetime, time, timedelta

from app.values.settings import Settings
from parsers.workdays import FRIDAY

NIGHT_TURNS = timedelta(hours=3)


def in_working_hours(now: datetime, settings: Settings) -> bool:
    return now.weekday() <= FRIDAY and _between(now, settings.work_starts, settings.work_ends)


def before_work(now: datetime, settings: Settings) -> bool:
    """On a working day, when what there is to say can wait for the brief."""
    return now.weekday() <= FRIDAY and now.time() < settings.work_starts < settings.work_ends


def in_quiet_hours(now: datetime, settings: Settings) -> bool:
    return _between(now, settings.quiet_from, settings.quiet_until)


def night_of(now: datetime) -> date:
    """A date that changes at three in the morning, when the full pass falls due."""
    return (now - NIGHT_TURNS).date()


def _between(now: datetime, start: time, end: time) -> bool:
    if start <= end:
        return start <= now.time() < end
    return not end <= now.time() < start
