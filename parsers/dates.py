"""Dates as people write them, resolved against the day on which they wrote."""

import calendar
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from functools import cache

from dateutil.relativedelta import relativedelta

from parsers import date_words as words
from parsers.workdays import FRIDAY, add_working_days

SATURDAY, SUNDAY = 5, 6
# A date with no year is more often ahead than behind.
PAST_WEIGHT = 1.5


class Form(Enum):
    """How a date is given, from the most exact to the least."""

    CALENDAR = auto()  # June 5, 6/5, the 5th
    DAY = auto()  # Friday, tomorrow
    PERIOD = auto()  # within 14 days, net 30
    SPAN = auto()  # next week, end of June: its last day
    TIME = auto()  # by noon: the day of writing


@dataclass(frozen=True, slots=True)
class DateMention:
    """`other` is the second reading of a date such as 03/04, while nothing says which is meant."""

    start: int
    end: int
    text: str
    day: date
    form: Form
    other: date | None = None


type Resolver = Callable[[re.Match[str], date], date]


def find_dates(text: str, written: datetime, day_first: bool | None = None) -> list[DateMention]:
    """Every date in `text`, in order. `written` carries the writer's own offset."""
    today = written.date()
    found = list(_numeric_dates(text, today, day_first))
    figures = re.search(r"\d|first", text)
    for pattern, form, resolve in _rules():
        if form is Form.CALENDAR and not figures:
            continue
        for match in pattern.finditer(text):
            with suppress(ValueError, OverflowError):
                found.append(DateMention(*match.span(), match[0], resolve(match, today), form))
    mentions: list[DateMention] = []
    for mention in sorted(found, key=lambda m: (m.start, -m.end)):
        if not mentions:
            mentions.append(mention)
        elif mention.end <= mentions[-1].end:
            continue
        elif joined := _join(mentions[-1], mention, text, today):
            mentions[-1] = joined
        else:
            mentions.append(mention)
    return [
        _as_week(mention) if _follows(words.WEEK_OF, text, mention.start) else mention
        for mention in mentions
    ]


def typed_date(text: str, today: date, day_first: bool | None = None) -> date | None:
    """The coming day that someone means by `next tue`, `3d`, `2 weeks` or `june 5`."""
    typed = " ".join(text.lower().split())
    if short := re.fullmatch(r"\+?(\d{1,3}) ?([dwm])", typed):
        typed = f"in {short[1]} {words.TYPED_UNITS[short[2]]}"
    typed = words.TYPED.get(typed, typed)
    noon = datetime.combine(today, time(12))
    readings = (find_dates(f"{lead} {typed}", noon, day_first) for lead in ("by", "in", "by the"))
    mention = next((found[0] for found in readings if found), None)
    if mention is None:
        return None
    if mention.day == today and re.fullmatch(words.WEEKDAY, typed):
        return today + timedelta(weeks=1)
    if mention.day < today and mention.form is Form.CALENDAR and not re.search(r"\d{4}", typed):
        return mention.day + relativedelta(years=1)
    return mention.day


def writes_day_first(text: str) -> bool | None:
    """The order of day and month in `text`: by dates such as 25/12, or else such as 5 June."""
    found = (m for m in _pattern(words.NUMERIC).finditer(text) if m[0] not in words.FRACTIONS)
    numbers = [(int(match["a"]), int(match["b"])) for match in found]
    votes = sum((12 < a <= 31 and 0 < b <= 12) - (12 < b <= 31 and 0 < a <= 12) for a, b in numbers)
    if not votes:
        day_led = len(_whole(words.DAY_THEN_MONTH).findall(text))
        votes = day_led - len(_whole(words.MONTH_THEN_DAY).findall(text))
    return votes > 0 if votes else None


def _join(first: DateMention, second: DateMention, text: str, today: date) -> DateMention | None:
    """One mention for `Friday, June 5`, `noon tomorrow` or `two weeks from Monday`."""
    gap = text[first.end : second.start].strip().lower()
    said = text[first.start : second.end]
    if (
        first.form is Form.PERIOD
        and gap in ("from", "after", "of")
        and second.form is not Form.SPAN
    ):
        return DateMention(
            first.start, second.end, said, second.day + (first.day - today), second.form
        )
    if not _pattern(words.JOINER).fullmatch(gap):
        return None
    exact, loose = sorted((first, second), key=lambda mention: mention.form.value)
    if exact.form is loose.form and exact.day != loose.day and second.start >= first.end:
        return None
    if exact.other and loose.form is Form.DAY:
        named = loose.day
        day = min(
            exact.day, exact.other, key=lambda d: (d.weekday() != named.weekday(), abs(d - named))
        )
        exact = replace(exact, day=day, other=None)
    if exact.form is Form.DAY and loose.form is Form.SPAN and "week" in loose.text.lower():
        exact = replace(exact, day=_in_week(loose.day, exact.day.weekday()))
    return replace(exact, start=first.start, end=second.end, text=said)


def _follows(wording: str, text: str, start: int) -> bool:
    return bool(_pattern(wording).search(text, max(start - 20, 0), start))


def _as_week(mention: DateMention) -> DateMention:
    return replace(mention, day=_in_week(mention.day + timedelta(1), FRIDAY), form=Form.SPAN)


def _numeric_dates(text: str, today: date, day_first: bool | None) -> Iterator[DateMention]:
    for match in _pattern(words.NUMERIC).finditer(text):
        a, b, year = int(match["a"]), int(match["b"]), match["year"]
        figure = match[0] in words.FRACTIONS or (match["mark"] == "." and not year)
        if figure and not _follows(words.INTRODUCED, text, match.start()):
            continue
        readings: list[date] = []
        for month, day in ((b, a), (a, b)) if day_first or "." in match[0] else ((a, b), (b, a)):
            with suppress(ValueError):
                readings.append(_calendar_day(today, month, day, year))
        if readings:
            unsure = day_first is None and "." not in match[0] and len(set(readings)) == 2
            if unsure:
                readings.sort(key=lambda day: _distance(day, today))
            other = readings[1] if unsure else None
            yield DateMention(*match.span(), match[0], readings[0], Form.CALENDAR, other)


def _distance(day: date, today: date) -> float:
    days = (day - today).days
    return days if days >= 0 else -days * PAST_WEIGHT


def _calendar_day(today: date, month: int, day: int, year: str | None) -> date:
    if year:
        return date(int(year) if len(year) == 4 else 2000 + int(year), month, day)
    years = (today.year - 1, today.year, today.year + 1)
    days = [date(y, month, day) for y in years if day <= calendar.monthrange(y, month)[1]]
    return min(days, key=lambda candidate: _distance(candidate, today))


def _named_day(match: re.Match[str], today: date) -> date:
    return _calendar_day(
        today, words.month_number(match["month"]), words.number(match["day"]), match["year"]
    )


def _day_of_month(match: re.Match[str], today: date) -> date:
    day = int(match["day"])
    later = day < today.day or match["next"] is not None
    return (today + relativedelta(months=int(later))).replace(day=day)


def _in_week(day: date, weekday: int) -> date:
    return day + timedelta(days=weekday - day.weekday())


def _weekday(match: re.Match[str], today: date) -> date:
    weekday = words.WEEKDAYS.index(match["weekday"][:3].lower())
    which = (match["which"] or "").lower()
    if which in ("last", "this past"):
        return today - timedelta(days=(today.weekday() - weekday) % 7 or 7)
    if which == "next":
        return _in_week(today + timedelta(weeks=1), weekday)
    ahead = (weekday - today.weekday()) % 7
    return today + timedelta(days=ahead, weeks=bool(match["week"]) or which.startswith("a week"))


def _week(match: re.Match[str], today: date) -> date:
    said = match[0].lower()
    end = FRIDAY
    if "weekend" in said and not said.startswith("before"):
        end = SATURDAY if said.startswith(("by", "till", "until")) else SUNDAY
    ahead = 2 if "after next" in said else 1 if "next" in said else -1 if "last" in said else 0
    day = _in_week(today + timedelta(weeks=ahead), end)
    return day + timedelta(weeks=1) if day < today and not ahead else day


def _month_start(match: re.Match[str], today: date) -> date:
    month = words.month_number(match["month"])
    return date(today.year + (month <= today.month), month, 1)


def _month_end(match: re.Match[str], today: date) -> date:
    if match["month"]:
        month = words.month_number(match["month"])
        return _calendar_day(today, month, 28, match["year"]) + relativedelta(day=31)
    return today + relativedelta(months=int("next" in match[0].lower()), day=31)


def _quarter_end(match: re.Match[str], today: date) -> date:
    quarter = int(match["quarter"] or (today.month + 2) // 3)
    return _calendar_day(today, quarter * 3, 28, None) + relativedelta(day=31)


def _period(match: re.Match[str], today: date) -> date:
    count, unit = words.number(match["count"]), match["unit"].lower()
    if unit.startswith("day"):
        return add_working_days(today, count) if match["working"] else today + timedelta(count)
    if unit.startswith("month"):
        return today + relativedelta(months=count)
    days = {"w": count * 7, "f": count * 14, "h": count // 24, "m": 0}
    return today + timedelta(days[unit[0]])


def _days_on(days: int) -> Resolver:
    return lambda _, today: today + timedelta(days)


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


def _whole(source: str) -> re.Pattern[str]:
    return _pattern(rf"(?<!\w)(?:{source})(?!\w)")


@cache
def _rules() -> list[tuple[re.Pattern[str], Form, Resolver]]:
    rules: list[tuple[str, Form, Resolver]] = [
        (words.ISO, Form.CALENDAR, lambda m, _: date(int(m[1]), int(m[2]), int(m[3]))),
        (words.MONTH_THEN_DAY, Form.CALENDAR, _named_day),
        (words.END_OF_RANGE, Form.CALENDAR, _named_day),
        (words.DAY_THEN_MONTH, Form.CALENDAR, _named_day),
        (words.DAY_OF_MONTH, Form.CALENDAR, _day_of_month),
        (words.NAMED_WEEKDAY, Form.DAY, _weekday),
        (words.TODAY, Form.DAY, _days_on(0)),
        (words.TOMORROW, Form.DAY, _days_on(1)),
        (words.DAY_AFTER_TOMORROW, Form.DAY, _days_on(2)),
        (words.YESTERDAY, Form.DAY, _days_on(-1)),
        (words.PERIOD, Form.PERIOD, _period),
        (words.TERMS, Form.PERIOD, lambda m, today: today + timedelta(int(m["count"]))),
        (words.WEEK, Form.SPAN, _week),
        (words.MONTH_START, Form.SPAN, _month_start),
        (words.MONTH_END, Form.SPAN, _month_end),
        (words.QUARTER_END, Form.SPAN, _quarter_end),
        (words.YEAR_END, Form.SPAN, lambda _, today: date(today.year, 12, 31)),
        (words.NEXT_MORNING, Form.TIME, _days_on(1)),
        (words.TIME_OF_DAY, Form.TIME, _days_on(0)),
    ]
    return [(_whole(source), form, read) for source, form, read in rules]
