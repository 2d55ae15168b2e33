"""Searching the mail. Any text is a valid query, and none of it reaches FTS5 as syntax."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta

from app.store import messages
from app.store.database import Database
from app.values.messages import Hit, Message

TERM = re.compile(r'(-)?(?:([a-z]+):)?(?:["“]([^"”]*)["”]?|(\S+))', re.IGNORECASE)
PERIOD = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?")
COLUMNS = {"from": "sender", "to": "recipients", "subject": "subject", "file": "files"}
MAX_TERMS = 32
SHORTEST_PREFIX = 3
SNIPPET_CHARACTERS = 160
# Words that are in more messages than this tell them apart no better than their dates do.
MAX_RANKED = 3000

MATCHES = "SELECT count(*), json_group_array(rowid) FROM search WHERE search MATCH ?"
RANKED = (
    "SELECT id FROM search CROSS JOIN messages ON row = search.rowid"
    " WHERE date >= ? AND date < ? AND search MATCH ?"
    " ORDER BY bm25(search, 6, 4, 2, 3, 1), date DESC LIMIT ?"
)
NEWEST = "SELECT id FROM messages WHERE date >= ? AND date < ? {} ORDER BY date DESC LIMIT ?"


@dataclass
class _Query:
    wanted: list[str] = field(default_factory=list)
    unwanted: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)
    start: date = date.min
    end: date = date.max


def search(index: Database, text: str, limit: int = 50) -> list[Hit]:
    """Best first. It knows "phrases", -word, the fields in COLUMNS, after:, before: and on:."""
    query = _parse(text)
    period = (messages.start_of(query.start), messages.start_of(query.end))
    if query.wanted:
        expression = " NOT ".join([f"({' '.join(query.wanted)})", *query.unwanted])
        count, matches = index.conn.execute(MATCHES, [expression]).fetchone()
        if count <= MAX_RANKED:
            rows = index.conn.execute(RANKED, (*period, expression, limit))
        else:
            among = f"AND +row {messages.AMONG}"
            rows = index.conn.execute(NEWEST.format(among), (*period, matches, limit))
    elif (query.start, query.end) != (date.min, date.max):
        rows = index.conn.execute(NEWEST.format(""), (*period, limit))
    else:
        return []
    found = filter(None, [messages.get(index, message_id) for (message_id,) in rows.fetchall()])
    return [Hit(m, _snippet(messages.body(index, m.id).text, query.phrases)) for m in found]


def matching(
    index: Database, words: Iterable[str], start: date | None, end: date | None, senders_only: bool
) -> Iterator[Message]:
    """Those with all of the words, newest first and with no ranking."""
    column = "sender : " if senders_only else ""
    if expression := " ".join(f'{column}"{word}"' for word in words if word.isalnum()):
        yield from messages.select(
            index,
            "WHERE row IN (SELECT rowid FROM search WHERE search MATCH ?)"
            " AND date >= ? AND date < ? ORDER BY date DESC",
            expression,
            messages.start_of(start),
            messages.start_of(end or date.max),
        )


def _parse(text: str) -> _Query:
    query = _Query()
    for term in list(TERM.finditer(unicodedata.normalize("NFC", text)))[:MAX_TERMS]:
        negated, key, phrase, word = term.groups()
        key, value = (key or "").lower(), phrase or word or ""
        if key in ("after", "since", "before", "on", "date") and (period := _period(value)):
            query.start = period[0] if key != "before" else query.start
            query.end = {"before": period[0], "on": period[1], "date": period[1]}.get(
                key, query.end
            )
            continue
        words = re.findall(r"[^\W_]+", value if key in COLUMNS else f"{key} {value}")
        if not words:
            continue
        still_typing = phrase is None and term.end() >= len(text) and not negated
        is_prefix = len(words[-1]) >= SHORTEST_PREFIX or not words[-1].isascii()
        expression = f'"{" ".join(words)}"{"*" if still_typing and is_prefix else ""}'
        if key in COLUMNS:
            expression = f"{COLUMNS[key]} : {expression}"
        (query.unwanted if negated else query.wanted).append(expression)
        if not negated and key not in COLUMNS:
            query.phrases.append(r"\W+".join(map(re.escape, words)))
    return query


def _period(text: str) -> tuple[date, date] | None:
    """The first day of a year, month or day, and the first day after it."""
    if found := PERIOD.fullmatch(text):
        year, month, day = (int(number or 0) for number in found.groups())
        with suppress(ValueError, OverflowError):
            start = date(year, month or 1, day or 1)
            if day:
                return start, start + timedelta(days=1)
            return start, date(year + month // 12, month % 12 + 1, 1) if month else date(
                year + 1, 1, 1
            )
    return None


def _snippet(text: str, phrases: list[str]) -> str:
    found = re.search(rf"(?i)\b(?:{'|'.join(phrases)})", text) if phrases else None
    start = max(found.start() - SNIPPET_CHARACTERS // 3, 0) if found else 0
    end = start + SNIPPET_CHARACTERS
    words = [word for word in text[start:end].split() if word.strip(">")]
    if start and len(words) > 1:
        words[0] = "…"
    if end < len(text) and len(words) > 1:
        words[-1] = "…"
    return " ".join(words)
