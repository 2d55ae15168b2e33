"""Decide when a notification is shown: seldom, in groups, and never twice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from app.queue.drafts import to_review
from app.status import status
from app.store.watch import TOLD
from app.values.items import Item
from app.values.watch import Notice, Told
from app.watch.hours import before_work, in_quiet_hours, in_working_hours
from app.watch.news import News, as_one, morning_brief, news_in
from app.watch.staleness import waited_too_long
from app.wording import count
from app.workspace import Workspace

LULL = timedelta(minutes=1)
LONGEST_GATHERING = timedelta(minutes=5)
NEWS_FOR = timedelta(days=4)
REMEMBERED_FOR = timedelta(days=30)


class Herald:
    """Ask it after each run and twice a minute. What the hours or the cap hold back is not lost."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self._first_seen: dict[str, datetime] = {}

    def next_notice(self, items: Callable[[], Sequence[Item]]) -> Notice | None:
        """The notification to show now, which from here on counts as told."""
        ws, settings, now = self._ws, self._ws.settings, self._ws.clock.now()
        told = TOLD.get(ws.record)
        if told.since is None:
            # The person has just seen the whole ledger, so the first day needs no brief.
            TOLD.put(ws.record, Told(since=now, briefed_on=now.date()))
            return None
        since = max(told.since, now - NEWS_FOR)
        if told.day != now.date():
            told = replace(told, day=now.date(), count=0)
        capped = told.count >= settings.notifications_per_day
        hushed = in_quiet_hours(now, settings) or before_work(now, settings)
        if capped or hushed or not settings.notifications:
            return None

        rows = items()
        found = news_in(rows, now.date(), since)
        news = [one for one in found if one.key not in told.keys]
        if told.briefed_on != now.date() and in_working_hours(now, settings):
            state = status(ws)
            problems = (state.hold.sentence,) if state.hold else state.blockers
            notice = morning_brief(rows, now.date(), news, self._drafts_line(), problems)
            told = replace(told, briefed_on=now.date())
        elif self._has_gathered(news, now):
            notice = as_one(news)
        else:
            return None

        oldest = now.date() - REMEMBERED_FOR
        keys = {key: day for key, day in told.keys.items() if day >= oldest}
        keys |= {one.key: now.date() for one in news}
        TOLD.put(ws.record, replace(told, keys=keys, count=told.count + bool(notice)))
        return notice

    def _has_gathered(self, news: Sequence[News], now: datetime) -> bool:
        """Whether news has stopped coming, or has waited long enough for the rest."""
        self._first_seen = {one.key: min(self._first_seen.get(one.key, now), now) for one in news}
        times = self._first_seen.values()
        return bool(news) and (now - max(times) >= LULL or now - min(times) >= LONGEST_GATHERING)

    def _drafts_line(self) -> str:
        drafts = to_review(self._ws)
        if not drafts:
            return ""
        late = sum(waited_too_long(draft, self._ws.clock) for draft in drafts)
        return f"{count(len(drafts), 'draft')} to review" + (
            f", {late} waiting for days." if late else "."
        )
