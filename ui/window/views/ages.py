"""The ages into which waits are sorted."""

from bisect import bisect_left

from app.clock import Clock
from app.values.items import Item

OLDEST_DAYS = (3, 7, 14, 30)
AGES = ("0–3 days", "4–7 days", "8–14 days", "15–30 days", "Over 30")
IN_WORDS = ("Up to 3 days", "4 to 7 days", "8 to 14 days", "15 to 30 days", "Over 30 days")
CHART_EMS = 9.5


def by_age(items: list[Item], clock: Clock) -> list[list[Item]]:
    ages: list[list[Item]] = [[] for _ in AGES]
    for item in items:
        ages[bisect_left(OLDEST_DAYS, clock.days_since(item.opened_at))].append(item)
    return ages
