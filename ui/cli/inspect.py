"""The `inspect` command: what the app would read in a file, with nothing stored."""

from argparse import Namespace

from app.importing.inspect import read_path
from parsers.zones import split
from ui.cli.output import print_rows


def show(options: Namespace) -> int:
    rows = (
        {
            "file": file,
            "message_id": envelope.message_id,
            "from": str(envelope.sender),
            "subject": envelope.subject,
            "date": envelope.date and envelope.date.isoformat(),
            "text": body.text,
            "authored": split(body.text, envelope.sender.name).authored,
            "attachments": [attachment.name for attachment in body.attachments],
            "problem": body.gap,
        }
        for file, envelope, body in read_path(options.path)
    )
    columns = ["file", "date", "from", "subject", "attachments", "problem"]
    print_rows(rows, options.json, columns, "No messages.")
    return 0
