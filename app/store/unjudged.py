"""Counts of the mail in the look-back that could not be judged."""

from collections.abc import Iterable

from app.store.database import Database
from app.store.messages import AMONG
from app.store.shelf import as_json


def count_by_reason(index: Database, reasons: Iterable[str]) -> dict[str, int]:
    query = f"SELECT reason, count(*) FROM readings WHERE reason {AMONG} GROUP BY reason"
    return dict(index.conn.execute(query, [as_json(list(reasons))]))
