"""Small pieces of English that the core and its faces share."""

from datetime import date

# Not from the locale, which may be that of another language than the text's.
MONTHS = "January February March April May June July August September October November December"
DAYS_WITHOUT_YEAR = 300


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def spoken(day: date, today: date | None = None, day_first: bool = False) -> str:
    """Without its year, unless it is so far from `today` as to need it."""
    if today and abs((today - day).days) > DAYS_WITHOUT_YEAR:
        return spoken_in_full(day, day_first)
    month = MONTHS.split()[day.month - 1]
    return f"{day.day} {month}" if day_first else f"{month} {day.day}"


def spoken_in_full(day: date, day_first: bool = False) -> str:
    return f"{spoken(day, day_first=day_first)}{'' if day_first else ','} {day.year}"
