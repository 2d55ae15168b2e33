"""A report for a bug: versions, counts and the log. No mail text, name, address or path."""

import platform
import sys
from collections.abc import Iterator
from contextlib import suppress

from app.check.hold import current
from app.importing.coverage import coverage
from app.store import messages, receipts
from app.support.log import log_path
from app.values.coverage import AccountCoverage
from app.version import VERSION
from app.workspace import Workspace

RUNS_SHOWN = 5
LOG_LINES = 80


def diagnostics(ws: Workspace, toolkit: str) -> str:
    return "\n".join(_lines(ws, toolkit)) + "\n"


def _lines(ws: Workspace, toolkit: str) -> Iterator[str]:
    yield f"Loose Ends {VERSION} ({'bundle' if getattr(sys, 'frozen', False) else 'source'})"
    yield f"{platform.system()} {platform.release()} {platform.machine()}"
    yield f"Python {platform.python_version()}, {toolkit}"
    yield f"Record format {ws.record.version}, hold {'open' if current(ws) else 'none'}"
    yield f"Messages: {messages.count(ws.index)}"
    for source in coverage(ws):
        reach = "denied" if source.denied else "readable" if source.reachable else "out of reach"
        yield f"Source: {source.client}, {reach}, {'read' if source.finished else 'not all read'}"
        yield from map(_account, source.accounts)
    for receipt in receipts.latest(ws.record, RUNS_SHOWN):
        stages = ", ".join(
            f"{each.stage} {each.tally.read}/{each.tally.changed} {each.seconds}s"
            for each in receipt.stages
        )
        failed = " failed" if receipt.failure else ""
        yield f"Run {receipt.at:%Y-%m-%d %H:%M} x{receipt.runs}{failed}: {stages}"
    with suppress(FileNotFoundError):
        logged = log_path(ws.home).read_text("utf-8", "replace").splitlines()
        yield from ("Log:", *logged[-LOG_LINES:])


def _account(account: AccountCoverage) -> str:
    total = account.total
    marks = ("" if account.included else ", left out") + (", blind spot" * bool(account.blind_spot))
    return (
        f"  Account: {len(account.folders)} folders, {total.listed} listed, {total.read} read,"
        f" {total.headers_only} headers only, {total.unreadable} unreadable{marks}"
    )
