import random
from datetime import date, datetime, timedelta

import pytest

from parsers.dates import find_dates, typed_date, writes_day_first

WEDNESDAY = datetime.fromisoformat("2026-06-03T09:00-04:00")


def days(text, written=WEDNESDAY, **more):
    return [str(found.day) for found in find_dates(text, written, **more)]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("today", "06-03"),
        ("this afternoon", "06-03"),
        ("by EOD", "06-03"),
        ("by 3pm", "06-03"),
        ("tomorrow", "06-04"),
        ("by noon tomorrow", "06-04"),
        ("first thing in the morning", "06-04"),
        ("the day after tomorrow", "06-05"),
        ("Wednesday", "06-03"),
        ("on Tuesday", "06-09"),
        ("EOD Friday", "06-05"),
        ("next Friday", "06-12"),
        ("Thursday next week", "06-11"),
        ("last Friday", "05-29"),
        ("this week", "06-05"),
        ("by the end of the week", "06-05"),
        ("early next week", "06-12"),
        ("the week of June 15", "06-19"),
        ("over the weekend", "06-07"),
        ("end of month", "06-30"),
        ("the end of next month", "07-31"),
        ("end of Q3", "09-30"),
        ("Friday, June 12 at 5pm", "06-12"),
        ("12th of June", "06-12"),
        ("Fri 12th", "06-12"),
        ("by the 1st", "07-01"),
        ("May 4", "05-04"),
        ("12-Jun-26", "06-12"),
        ("2026-07-08", "07-08"),
        ("04.05.2026", "05-04"),
        ("bis 22. Juni", "06-22"),
        ("19/06", "06-19"),
        ("6/19", "06-19"),
        ("Friday 12/6", "06-12"),
        ("June 1-19", "06-19"),
        ("until September", "09-01"),
        ("within 14 days", "06-17"),
        ("in 3-5 business days", "06-10"),
        ("two weeks from Monday", "06-22"),
        ("for the next three weeks", "06-24"),
        ("net 30", "07-03"),
    ],
)
def test_a_wording_resolves_against_the_day_of_writing(text, day):
    assert days(text) == [f"2026-{day}"]


@pytest.mark.parametrize(
    "text",
    [
        "ASAP, or at least soon",
        "on the 3rd floor",
        "add 1/2 cup; we are open 24/7",
        "version 1.2.3, then 3.10.",
        "I sat in the sun",
        "these 3 may be wrong",
        "June 2026",
        "February 30 or 31/31",
        "see example.org/12/6",
    ],
)
def test_other_numbers_and_words_are_no_dates(text):
    assert days(text) == []


def test_tomorrow_is_the_writers_tomorrow():
    assert days("tomorrow", datetime.fromisoformat("2026-06-09T08:00+09:00")) == ["2026-06-10"]


def test_a_date_with_no_year_can_fall_in_the_next_or_the_last():
    assert days("January 8", datetime.fromisoformat("2026-12-20T09:00Z")) == ["2027-01-08"]
    assert days("December 15", datetime.fromisoformat("2027-01-12T09:00Z")) == ["2026-12-15"]


def test_both_readings_are_kept_until_the_order_is_known():
    (found,) = find_dates("by 07/08", WEDNESDAY)
    assert {found.day, found.other} == {date(2026, 7, 8), date(2026, 8, 7)}
    assert days("by 07/08", day_first=True) == ["2026-08-07"]
    assert days("by 07/08", day_first=False) == ["2026-07-08"]


@pytest.mark.parametrize(
    ("text", "day_first"),
    [("closed on 25/05", True), ("closed on 5/25", False), ("on 5 June", True), ("on 3/4", None)],
)
def test_the_order_shows_in_dates_that_have_one_reading(text, day_first):
    assert writes_day_first(text) is day_first


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("next tue", date(2026, 6, 9)),
        ("wed", date(2026, 6, 10)),
        ("sat", date(2026, 6, 6)),
        ("3d", date(2026, 6, 6)),
        ("2 weeks", date(2026, 6, 17)),
        ("next week", date(2026, 6, 8)),
        ("15th", date(2026, 6, 15)),
        ("may 1", date(2027, 5, 1)),
        ("whenever", None),
        ("", None),
    ],
)
def test_a_typed_date_lies_ahead(typed, day):
    assert typed_date(typed, WEDNESDAY.date()) == day


def test_any_day_is_read_back_from_any_full_spelling():
    rng = random.Random(4)
    for _ in range(200):
        day = date(2020, 1, 1) + timedelta(rng.randrange(4000))
        spelt = day.strftime(rng.choice(["%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%a %d.%m.%Y"]))
        assert days(f"It is due on {spelt}, I think.") == [str(day)], spelt


def test_any_jumble_gives_ordered_spans_of_the_text():
    rng = random.Random(5)
    parts = "by 31 0 99 2/30 12/6 next Friday week of May the 29th in 999 months noon , -"
    for _ in range(300):
        text = " ".join(rng.choices(parts.split(), k=9))
        found = find_dates(text, WEDNESDAY)
        assert all(text[each.start : each.end] == each.text for each in found)
        assert [each.start for each in found] == sorted(each.start for each in found)
