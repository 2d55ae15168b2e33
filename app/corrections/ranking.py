"""What is at stake, how close the person is and how near the date, as one number."""

import math
from datetime import date

from app.clock import Clock
from app.values.items import Item, Kind

QUIET_DAYS = 30
STAKES = {
    Kind.DISPUTE: 2.0,
    Kind.COMMITMENT: 1.3,
    Kind.ASKED_OF_ME: 1.1,
    Kind.WAITING_ON: 1.0,
}
# Days over which urgency halves: before the date, after it, and after it where money is at stake.
RISE, FADE, SLOW_FADE = 4, 14, 60
UNDATED_PEAK, UNDATED_PEAK_DAY = 0.6, 5
# So many threads in the look-back make someone as close as anyone can be.
CLOSE_THREADS = 20
FLOOR = 0.05
SET_ASIDE = 0.01


def has_gone_quiet(item: Item, clock: Clock) -> bool:
    if item.kind is Kind.DISPUTE or item.due or item.money or item.touched:
        return False
    return _idle_days(item, clock) >= QUIET_DAYS


def rank(item: Item, clock: Clock, threads_with: int, *, aside: bool) -> float:
    """For an open row. `threads_with` counts those in which the owner wrote to its person."""
    closeness = min(math.log1p(threads_with) / math.log1p(CLOSE_THREADS), 1)
    stake = STAKES[item.kind]
    if item.money:
        stake += math.log10(1 + abs(float(item.money.amount))) / 5
    if item.kind is not Kind.WAITING_ON:
        stake += 0.25 * min(len(item.chases), 2)
    score = stake * (1 + closeness / 2) * (FLOOR + _nearness(item, clock))
    return round(score * SET_ASIDE if aside else score, 6)


def _idle_days(item: Item, clock: Clock) -> int:
    """Time that someone was away, or asked to be given, is not silence."""
    waited = (clock.today() - (item.not_before or date.min)).days
    return max(min(clock.days_since(item.last_activity), waited), 0)


def _nearness(item: Item, clock: Clock) -> float:
    """1 on the due date. It falls again afterwards, so that dead rows do not rise to the top."""
    idle = _idle_days(item, clock)
    fade = SLOW_FADE if item.money or item.kind is Kind.DISPUTE else FADE
    if item.due is None:
        if idle <= UNDATED_PEAK_DAY:
            start = 0.3 if item.kind is Kind.WAITING_ON else 0.8
            return UNDATED_PEAK * (start + (1 - start) * idle / UNDATED_PEAK_DAY)
        return UNDATED_PEAK * math.exp2((UNDATED_PEAK_DAY - idle) / fade)
    ahead = (item.due - clock.today()).days
    return math.exp2(-ahead / RISE if ahead >= 0 else max(ahead, -idle) / fade)
