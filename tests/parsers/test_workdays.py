import random
from datetime import date, timedelta

from parsers.workdays import add_working_days, working_days_between


def test_the_weekend_does_not_count():
    assert add_working_days(date(2026, 6, 12), 1) == date(2026, 6, 15)
    assert add_working_days(date(2026, 6, 13), 5) == date(2026, 6, 19)
    assert working_days_between(date(2026, 6, 3), date(2026, 6, 15)) == 8


def test_counting_undoes_adding():
    rng = random.Random(1)
    for _ in range(200):
        start, count = date(2026, 1, 1) + timedelta(rng.randrange(400)), rng.randrange(1, 60)
        end = add_working_days(start, count)
        assert end.weekday() < 5
        assert working_days_between(start, end) == count
