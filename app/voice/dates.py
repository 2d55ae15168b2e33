"""A day as it is written in a letter."""

from datetime import date

# Not from the locale, which may be that of another language than the draft's.
MONTHS = "January February March April May June July August September October November December"
DAYS_WITHOUT_YEAR = 300


def spoken(day: date, today: date | None, day_first: bool = False) -> str:
    """In English, with its year unless `today` leaves no doubt of it."""
    month = MONTHS.split()[day.month - 1]
    text = f"{day.day} {month}" if day_first else f"{month} {day.day}"
    if today and abs((today - day).days) <= DAYS_WITHOUT_YEAR:
        return text
    return f"{text} {day.year}" if day_first else f"{text}, {day.year}"
