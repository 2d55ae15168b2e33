"""A day, typed in words."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from app.wording import capital
from ui.window import wording
from ui.window.asking.picker import Option, Picker, matching
from ui.window.rows.row import Line

USUAL = ("tomorrow", "in 3 days", "next Monday", "in 2 weeks", "in a month")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def read_day(text: str, today: date) -> date | None:
    from parsers.dates import typed_date

    return typed_date(text, today, wording.day_comes_first()) if text.strip() else None


def pick_day(
    over: QWidget,
    title: str,
    today: date,
    then: Callable[[date], object],
    *others: Option,
    future: bool = False,
) -> Picker:
    def option(text: str) -> list[Option]:
        day = read_day(text, today)
        if not day or (future and day <= today):
            return []
        line = Line(capital(text), trailing=wording.long_day(day, today), icon="calendar-blank")
        return [Option(line, partial(then, day))]

    usual = [found for text in USUAL for found in option(text)]
    weekdays = [found for lead in ("", "next ") for day in WEEKDAYS for found in option(lead + day)]
    weekdays = [each for each in weekdays if each.line not in (known.line for known in usual)]

    def options(typed: str) -> list[Option]:
        if not typed.strip():
            return [*usual, *others]
        return option(typed.strip()) or matching([*usual, *others, *weekdays], typed)

    nothing = f"Type a day{' after today' if future else ''}, such as “fri” or “in 2 weeks”."
    return Picker(over, title, "next tue, in 2 weeks, 14 Aug…", options, nothing)
