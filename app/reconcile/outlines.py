"""The stored outlines, loaded as they are needed and kept for one run."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache

from app.store import items
from app.store.database import Database
from app.values.strands import Strand, Trace

# How far a row looks through the later mail with one person or firm. It keeps the work linear.
MOST_LATER = 1000


class Outlines:
    def __init__(self, index: Database) -> None:
        self._index = index
        self._by_id: dict[str, Trace] = {}
        self.strands = cache(self._strands)
        self.traces = cache(self._traces)
        self.terms = cache(self._terms)
        self._filed = cache(self._filed_under)
        self._notices = cache(self._notices_under)

    def trace(self, strand: Strand, message_id: str) -> Trace | None:
        """A message of the strand's thread."""
        self.traces(strand.finding.thread_id)
        return self._by_id.get(message_id)

    def thread(self, thread_id: str, after: datetime) -> Sequence[Trace]:
        traces = self.traces(thread_id)
        return traces[_place(traces, after) :]

    def later(self, strand: Strand) -> Iterable[Trace]:
        """Mail after the strand began that is filed under its keys, some of it more than once."""
        for key in strand.keys:
            traces = self._filed(key)
            start = _place(traces, strand.began)
            yield from traces[start : start + MOST_LATER]

    def notices(self, strand: Strand) -> list[Trace]:
        """Absences, bounces, payments and unread mail under its keys, of any date, oldest first."""
        return in_order(trace for key in strand.keys for trace in self._notices(key))

    def watching(self, key: str) -> list[Strand]:
        threads = sorted(items.WATCHED.threads(self._index, [key]))
        return [s for thread_id in threads for s in self.strands(thread_id) if key in s.keys]

    def _strands(self, thread_id: str) -> list[Strand]:
        found = items.STRANDS.get(self._index, thread_id) or ()
        return sorted(found, key=lambda strand: strand.order)

    def _traces(self, thread_id: str) -> Sequence[Trace]:
        traces = items.TRACES.get(self._index, thread_id) or ()
        self._by_id.update((trace.id, trace) for trace in traces)
        return traces

    def _terms(self, message_id: str) -> frozenset[str]:
        return frozenset(self._by_id[message_id].terms.split())

    def _filed_under(self, key: str) -> list[Trace]:
        threads = items.FILED.threads(self._index, [key])
        return in_order(t for thread in threads for t in self.traces(thread) if key in t.keys)

    def _notices_under(self, key: str) -> list[Trace]:
        return [trace for trace in self._filed(key) if trace.is_notice][-MOST_LATER:]


def in_order(traces: Iterable[Trace]) -> list[Trace]:
    """Each once, oldest first."""
    return sorted({trace.id: trace for trace in traces}.values(), key=lambda t: (t.date, t.id))


def _place(traces: Sequence[Trace], after: datetime) -> int:
    return bisect_right(traces, after, key=lambda trace: trace.date)
