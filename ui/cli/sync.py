"""The `sync` command, and how a receipt is printed."""

import sys
from argparse import Namespace
from dataclasses import asdict

from app.errors import SourceError
from app.importing.sources import source_states
from app.run import sync
from app.store import messages
from app.values.progress import Progress, unheard
from app.values.receipts import Receipt
from app.wording import count
from app.workspace import Workspace
from ui.cli.output import Row, plain, print_json, say

# With spaces, as the older Windows console prints escape codes.
CLEAR_LINE = f"\r{'':76}\r"


def run(ws: Workspace, options: Namespace) -> None:
    watched = sys.stderr.isatty()
    try:
        receipt = sync(
            ws,
            options.paths,
            me=options.me,
            since=options.since,
            full=options.full,
            listen=_show_progress if watched else unheard,
        )
    finally:
        if watched:
            print(CLEAR_LINE, end="", file=sys.stderr)
    named = {str(path.resolve()) for path in options.paths}
    for path, source in source_states(ws).items():
        if path in named and source.problem:
            raise SourceError(source.problem)
    if options.json:
        print_json([receipt_row(receipt)])
        return
    say(f"{summary(receipt)} The index holds {count(messages.count(ws.index), 'message')}.")
    if not receipt.quiet:
        say(f"{'':<10}{'read':>9}{'changed':>9}{'drafts':>9}{'questions':>11}{'seconds':>9}")
        for stage in receipt.stages:
            t = stage.tally
            figures = f"{t.read:>9,}{t.changed:>9,}{t.drafts:>9,}{t.questions:>11,}"
            say(f"{stage.stage:<10}{figures}{stage.seconds:>9.2f}")
    for note in dict.fromkeys(receipt.notes):
        say(note)


def summary(receipt: Receipt) -> str:
    times = f" ({receipt.runs} runs)" if receipt.runs > 1 else ""
    if receipt.failure:
        return f"Failed{times}: {receipt.failure}"
    if receipt.quiet:
        return f"Nothing new{times}."
    drafts = sum(stage.tally.drafts for stage in receipt.stages)
    return f"Synced; {count(drafts, 'draft')} made, nothing sent."


def receipt_row(receipt: Receipt) -> Row:
    return {
        "at": receipt.at.isoformat(timespec="seconds"),
        "failure": receipt.failure or None,
        "runs": receipt.runs,
        "stages": [
            {"stage": stage.stage, "seconds": stage.seconds, **asdict(stage.tally)}
            for stage in receipt.stages
        ],
    }


def _show_progress(progress: Progress) -> None:
    share = f" {progress.done / progress.total:.0%}" if progress.total else ""
    print(f"{CLEAR_LINE}{plain(progress.text)[:70]}{share}", end="", file=sys.stderr, flush=True)
