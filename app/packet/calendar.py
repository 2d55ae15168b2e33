"""Due dates as an iCalendar file (RFC 5545), each an all-day event."""

import re
from collections.abc import Iterator
from datetime import UTC, date, timedelta
from pathlib import Path

from app.check import hold
from app.corrections.ledger import items
from app.errors import RefusedError, StorageError
from app.packet.folder import refuse_mail_store
from app.packet.markdown import one_line
from app.values.items import Item, Kind, Status
from app.workspace import Workspace

LINE_BYTES = 75


def write_ics(ws: Workspace, path: Path) -> int:
    """Return the number of events. Importing a newer file updates them, as their ids stay."""
    hold.verify(ws)
    refuse_mail_store(ws, path)
    stamp = f"{ws.clock.now().astimezone(UTC):%Y%m%dT%H%M%SZ}"
    events = [
        _event(item, item.due, stamp)
        for item in items(ws)
        if item.due and item.status is Status.OPEN and item.kind is not Kind.DECISION
        if not item.maybe
    ]
    if not events:
        raise RefusedError("No open loose end has a due date, so there is nothing to write.")
    lines = [
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Loose Ends//Due dates//EN"),
        *(line for event in events for line in event),
        "END:VCALENDAR",
    ]
    try:
        if path.exists() and path.suffix.lower() != ".ics":
            raise RefusedError(f"{path} exists and is no .ics file, so it was left alone.")
        path.write_bytes(b"".join(piece + b"\r\n" for line in lines for piece in _folded(line)))
    except OSError as error:
        raise StorageError(f"{path} cannot be written ({error.strerror}).") from error
    return len(events)


def _event(item: Item, due: date, stamp: str) -> list[str]:
    lead = "Deadline: " if item.kind is Kind.DISPUTE else ""
    return [
        "BEGIN:VEVENT",
        f"UID:{item.id}@loose-ends.invalid",
        f"DTSTAMP:{stamp}",
        f"DTSTART;VALUE=DATE:{due:%Y%m%d}",
        f"DTEND;VALUE=DATE:{due + timedelta(days=1):%Y%m%d}",
        f"SUMMARY:{_text(lead + item.description)}",
        f"DESCRIPTION:{_text(item.why)}",
        "TRANSP:TRANSPARENT",
        "CLASS:PRIVATE",
        "END:VEVENT",
    ]


def _text(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", one_line(text))


def _folded(line: str) -> Iterator[bytes]:
    piece = b""
    for letter in (letter.encode(errors="replace") for letter in line):
        if len(piece) + len(letter) > LINE_BYTES:
            yield piece
            piece = b" "
        piece += letter
    yield piece
