"""The receipts of the latest runs."""

from dataclasses import replace

import msgspec

from app.store.database import Database
from app.store.shelf import as_json
from app.values.receipts import Receipt

KEPT = 1000


def add(record: Database, receipt: Receipt) -> None:
    """A run with nothing new to say is folded into the one before, if that said the same."""
    with record.atomic():
        for last in latest(record, 1):
            alike = (
                last.failure == receipt.failure if last.failure else last.quiet and receipt.quiet
            )
            if alike:
                receipt = replace(receipt, runs=last.runs + 1)
                record.conn.execute(
                    "DELETE FROM receipts WHERE number = (SELECT max(number) FROM receipts)"
                )
        added = record.conn.execute("INSERT INTO receipts (value) VALUES (?)", [as_json(receipt)])
        record.conn.execute("DELETE FROM receipts WHERE number + ? <= ?", [KEPT, added.lastrowid])


def latest(record: Database, limit: int) -> list[Receipt]:
    rows = record.conn.execute("SELECT value FROM receipts ORDER BY number DESC LIMIT ?", [limit])
    return [msgspec.json.decode(value, type=Receipt) for (value,) in rows]
