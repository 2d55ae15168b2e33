"""Small stores in each client's format, written byte by byte."""

import os
import plistlib
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from email.utils import format_datetime
from pathlib import Path
from urllib.parse import quote

from app.importing import stage
from app.importing.sources import add_sources
from app.store import messages
from app.values.progress import unheard
from tests.mailbox import ME, NOW, THEM

SEPARATOR = b"From - Mon Jun 01 09:00:00 2026\n"


def mail(name, text="Hello.", *, days=1, sender=THEM, to=ME, **headers):
    """A message with the id `name@x`, written `days` ago. A header set to None is left out."""
    fields = {
        "From": sender,
        "To": to,
        "Subject": f"About {name}",
        "Date": format_datetime(NOW - timedelta(days=days)),
        "Message-ID": f"<{name}@x>",
    } | {key.replace("_", "-"): value for key, value in headers.items()}
    head = "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None)
    return f"{head}\n{text}\n".encode()


def record(raw, separator=SEPARATOR):
    return separator + re.sub(rb"(?m)^(>*From )", rb">\1", raw) + b"\n"


def write_mbox(path, *raws):
    """Replace the file, as a compaction does, and return each message's offset."""
    path.parent.mkdir(parents=True, exist_ok=True)
    records = [record(raw) for raw in raws]
    path.with_name(".new").write_bytes(b"".join(records))
    path.with_name(".new").replace(path)
    return [sum(map(len, records[:number])) for number in range(len(records))]


def append(path, data):
    with path.open("ab") as file:
        file.write(data)


def touch_later(path, than):
    later = than.stat().st_mtime_ns + 10**9
    os.utime(path, ns=(later, later))


def mork_cells(cells):
    def escaped(value):
        return re.sub(rb"[^ -~]|[$)\\]", lambda m: b"$%02X" % ord(m[0]), str(value).encode())

    return b"".join(b"(%b=%b)" % (name.encode(), escaped(value)) for name, value in cells.items())


def write_msf(mbox, rows, **facts):
    """Each row is the name of a message and its offset or None, and perhaps more cells."""
    table = b""
    for number, (name, token, *more) in enumerate(rows, 1):
        cells = {"message-id": f"{name}@x"} | ({} if token is None else {"storeToken": token})
        table += b"[%X%b]\n" % (number, mork_cells(cells | (more[0] if more else {})))
    index = Path(f"{mbox}.msf")
    index.write_bytes(
        b'// <!-- <mdb:mork:z v="1.4"/> -->\n'
        b"< <(a=c)> (80=ns:msg:db:row:scope:msgs:all)(9F=ns:msg:db:row:scope:dbfolderinfo:all)>\n"
        b"{1:^80 {(k^96:c)(s=9)} %b}\n{1:^9F {(k^A0:c)(s=9)} [1%b]}\n"
        % (table, mork_cells({"numMsgs": f"{len(rows):x}"} | facts))
    )
    if mbox.exists():
        touch_later(index, mbox)
    return index


def listed(sender=THEM, days=1, **more):
    """The cells of a row whose body was never downloaded."""
    return {"sender": sender, "date": f"{int((NOW - timedelta(days=days)).timestamp()):x}"} | more


def emlx_bytes(raw, flags=1):
    return (
        b"%-10d\n" % len(raw) + raw + plistlib.dumps({"flags": flags, "date-received": 1780000000})
    )


class AppleStore:
    ACCOUNT = "0A1B2C3D-0000-4000-8000-00000000ABCD"
    TABLES = """
        CREATE TABLE mailboxes (ROWID INTEGER PRIMARY KEY, url UNIQUE);
        CREATE TABLE labels (message_id, mailbox_id);
        CREATE TABLE addresses (ROWID INTEGER PRIMARY KEY, address, comment);
        CREATE TABLE subjects (ROWID INTEGER PRIMARY KEY, subject);
        CREATE TABLE recipients (ROWID INTEGER PRIMARY KEY, message, address, type, position);
        CREATE TABLE message_global_data (ROWID INTEGER PRIMARY KEY, message_id, message_id_header);
        CREATE TABLE message_references (ROWID INTEGER PRIMARY KEY, message, reference);
        CREATE TABLE messages (
            ROWID INTEGER PRIMARY KEY, message_id, global_message_id, sender, subject_prefix,
            subject, date_sent, date_received, mailbox, flags, deleted DEFAULT 0);
    """

    def __init__(self, root, version="V10"):
        self.root = root
        self.account = root / version / self.ACCOUNT
        self.index = root / version / "MailData" / "Envelope Index"
        self.index.parent.mkdir(parents=True)
        with closing(sqlite3.connect(self.index)) as db:
            db.executescript(self.TABLES)

    def sql(self, statement, *values):
        before = self.index.stat().st_mtime_ns
        with closing(sqlite3.connect(self.index)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            rows = db.execute(statement, values).fetchall()
        os.utime(self.index, ns=(before + 1000, before + 1000))
        return rows

    def directory(self, folder):
        path = self.account.joinpath(*(f"{name}.mbox" for name in folder.split("/")))
        path.mkdir(parents=True, exist_ok=True)
        return path

    def mailbox(self, folder):
        url = f"imap://{self.ACCOUNT}/{quote(folder)}"
        self.sql("INSERT OR IGNORE INTO mailboxes VALUES (NULL, ?)", url)
        return self.sql("SELECT ROWID FROM mailboxes WHERE url = ?", url)[0][0]

    def add(self, number, folder, raw=None, *, labels=(), flags=1, days=1, **file):
        """A row, and its file if there is a message."""
        date = int((NOW - timedelta(days=days)).timestamp())
        self.sql(
            "INSERT INTO messages (ROWID, message_id, global_message_id, date_sent, mailbox, flags)"
            " VALUES (?1, ?1 + 7000, ?1, ?2, ?3, ?4)",
            *(number, date, self.mailbox(folder), flags),
        )
        for label in labels:
            self.sql("INSERT INTO labels VALUES (?, ?)", number, self.mailbox(label))
        return raw and self.write(number, folder, raw, flags=flags, **file)

    def write(self, number, folder, raw, flags=1, suffix=".emlx"):
        shards = reversed(str(number)[:-3])
        directory = self.directory(folder).joinpath("STORE", "Data", *shards, "Messages")
        directory.mkdir(parents=True, exist_ok=True)
        (path := directory / f"{number}{suffix}").write_bytes(emlx_bytes(raw, flags))
        return path


def read(workspace, *paths, listen=unheard, **options):
    add_sources(workspace, paths)
    return stage.run(workspace, listen, **options)


def folders_by_name(workspace):
    """For each stored message, without its `@x`, the names of its folders."""
    return {
        message.id.removesuffix("@x"): [place.folder for place in message.placements]
        for message in messages.every(workspace.index)
    }


def names(workspace):
    return sorted(folders_by_name(workspace))


def text_of(workspace, name):
    return messages.body(workspace.index, f"{name}@x").text


def parties_of(workspace):
    query = "SELECT address, wrote, date, name FROM parties ORDER BY 1, 2, 3, 4"
    return workspace.index.conn.execute(query).fetchall()


def state_of(workspace):
    """All that an import gives, to compare with another."""
    index = workspace.index
    stored = [(message, messages.body(index, message.id)) for message in messages.every(index)]
    return stored, parties_of(workspace)


def fingerprint(root):
    files = sorted(path for path in root.rglob("*"))
    return [(p, p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in files]
