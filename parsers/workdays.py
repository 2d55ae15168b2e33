"""Working days are Monday to Friday. Public holidays differ too much by place to guess at."""

from datetime import date, timedelta

FRIDAY = 4


def add_working_days(day: date, count: int) -> date:
    """The day that is `count` working days after `day`."""
    if not count:
        return day
    weekday = min(day.weekday(), FRIDAY)
    weeks, rest = divmod(weekday + count, 5)
    return day + timedelta(weeks=weeks, days=rest - day.weekday())


def working_days_between(start: date, end: date) -> int:
    """How many working days come after `start`, up to and including `end`."""
    return _working_days_until(end) - _working_days_until(start)


def _working_days_until(day: date) -> int:
    return (day.toordinal() - 1) // 7 * 5 + min(day.weekday(), FRIDAY)
