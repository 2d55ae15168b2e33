"""The `status` command."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime

from app.importing.coverage import coverage
from app.importing.owner import owner_of
from app.status import status
from app.values.coverage import SourceCoverage
from app.workspace import Workspace
from ui.cli.output import Row, print_json, print_rows, say
from ui.cli.sync import receipt_row, summary

COLUMNS = ["account", "folder", "role", "listed", "read", "headers_only", "unreadable", "newest"]


def show(ws: Workspace, options: Namespace) -> None:
    now, sources = status(ws), coverage(ws)
    own = [identity.address for identity in owner_of(ws).identities]
    folders = [row for source in sources for row in _folder_rows(source)]
    if options.json:
        whole = {
            "home": ws.home,
            "hold": now.hold and now.hold.sentence,
            "blockers": now.blockers,
            "own_addresses": own,
            "since": ws.settings.since,
            "sources": [_source_row(source) for source in sources],
            "folders": folders,
            "not_judged": now.not_judged,
            "receipts": [receipt_row(receipt) for receipt in now.receipts],
        }
        print_json([whole])
        return

    def when(moment: datetime | None) -> str:
        return f"{ws.clock.local(moment):%Y-%m-%d %H:%M}" if moment else "never"

    for sentence in filter(None, [now.hold and now.hold.sentence, *now.blockers]):
        say(f"! {sentence}")
    say(f"Home: {ws.home}")
    say(f"Own addresses: {', '.join(own) or 'none known'}")
    say(f"Ledger starts: {ws.settings.since or 'at the first sync'}")
    for source in sources:
        say(f"Source: {source.path} ({source.client}, last changed {when(source.changed_at)})")
    say()
    shown = (row for row in folders if options.all or row["listed"] or row["problem"])
    print_rows(shown, False, COLUMNS, "No folders.")
    say()
    problems = (f"{row['folder']}: {row['problem']}" for row in folders if row["problem"])
    for sentence in filter(None, [*problems, now.not_judged_sentence]):
        say(sentence)
    for receipt in now.receipts:
        say(f"{when(receipt.at)}  {summary(receipt)}")


def _source_row(source: SourceCoverage) -> Row:
    return {
        "path": source.path,
        "client": source.client,
        "problem": source.problem or None,
        "changed": source.changed_at and source.changed_at.isoformat(),
    }


def _folder_rows(source: SourceCoverage) -> Iterator[Row]:
    for account in source.accounts:
        for folder in account.folders:
            row = asdict(folder) | {"newest": folder.newest and folder.newest.date()}
            yield {"account": account.account.label, "folder": row.pop("name"), **row}
