"""The stores that the sync is timed on."""

import base64
import mailbox
import random
import sys
from collections import Counter
from datetime import datetime, timedelta
from email.utils import format_datetime
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from app.demo.thunderbird import write_profile
from locators.places import Identity
from parsers import mbox
from parsers.headers import parse_envelope

SHARED = Path(__file__).resolve().parents[3] / "shared"
sys.path.append(str(SHARED / "tools"))
peers = import_module("race_peers")
maker = import_module("make_big_store")
labelled = import_module("conversation_mailbox")

generate = peers.generate
NOW = datetime.fromisoformat(maker.DEFAULT_NOW)
ME, THEM = "robin@vale.example", "priya@northwind.example"
LAST_WORD = "zanzibar"


def mbox_files(store):
    return [path for path in store.glob("**/ImapMail/**/*") if path.is_file() and not path.suffix]


def records_of(path):
    with path.open("rb") as file:
        size = path.stat().st_size
        for found in mbox.records(file, 0, size, size):
            file.seek(found.offset)
            yield file.read(found.length)


def compact_largest(store):
    """As Thunderbird does: a new file, with new status lines and every offset changed."""
    path = max(mbox_files(store), key=lambda path: path.stat().st_size)
    with path.with_name("nstmp").open("wb") as file:
        for record in records_of(path):
            file.write(
                record.replace(b"X-Mozilla-Status2:", b"X-Mozilla-Keys: \nX-Mozilla-Status2:", 1)
            )
    path.with_name("nstmp").replace(path)


def as_maildir(store, folder):
    box = mailbox.Maildir(folder)
    for path in mbox_files(store):
        for record in records_of(path):
            box.add(mbox.message_of(record))
    return folder


def new_account(store, address=ME):
    return write_profile(store, "imap.example", [Identity(address)])


def head(number, sender, minutes_ago, more=""):
    date = NOW - timedelta(minutes=minutes_ago)
    return (
        f"From - {date.ctime()}\nFrom: {sender}\nTo: {THEM if sender == ME else ME}\n"
        f"Subject: Plans\nDate: {format_datetime(date)}\nMessage-ID: <{number}@example>\n{more}\n"
    ).encode()


def write_with_file(file, number, megabytes, text):
    file.write(head(number, THEM, 10**6 - number, "Content-Type: multipart/mixed; boundary=b\n"))
    file.write(b"--b\nContent-Type: video/mp4; name=a.mp4\nContent-Transfer-Encoding: base64\n\n")
    megabyte = base64.encodebytes(random.Random(number).randbytes(57 * 130)) * 100
    for _ in range(megabytes):
        file.write(megabyte)
    file.write(f"--b\n\n{text}\n--b--\n\n".encode())


def write_long_mbox(store, megabytes):
    """Like the next two, it returns the numbers of messages and of threads."""
    with (new_account(store) / "INBOX").open("wb") as file:
        for number in range(1, megabytes + 1):
            write_with_file(file, number, 1, LAST_WORD if number == megabytes else "Here it is.")
    return megabytes, megabytes


def write_large_message(store, megabytes):
    with (new_account(store) / "INBOX").open("wb") as file:
        write_with_file(file, 1, megabytes, LAST_WORD)
    return 1, 1


def write_long_thread(store, replies):
    """Each reply names all its ancestors, and quotes the one before."""
    account, prose = new_account(store), maker.load_paragraphs(maker.DEFAULT_PROSE)
    for number in range(replies + 1):
        sender, folder = (ME, "Sent") if number % 2 else (THEM, "INBOX")
        references = "".join(f"\n <{ancestor}@example>" for ancestor in range(number))
        text = LAST_WORD if number == replies else prose[number % len(prose)]
        with (account / folder).open("ab") as file:
            file.write(head(number, sender, 10 * (replies - number), f"References:{references}\n"))
            file.write(f"Hi,\n{text}\n\n> {prose[(number - 1) % len(prose)]}\n\n".encode())
    return replies + 1, 1


def write_conversations(store, conversations):
    """Like the next two, it returns the store, the number of messages, and their dates."""
    account, dates = new_account(store), []
    boxes = {name: mailbox.mbox(account / name) for name in ("INBOX", "Sent")}
    for conversation in conversations:
        owner = conversation["owner"]
        conversation["addresses"] = conversation.get("addresses", {}) | {owner: ME}
        for number, source in enumerate(conversation["messages"], 1):
            if labelled.visible(source, owner):
                box = boxes["Sent" if source["from"] == owner else "INBOX"]
                box.add(labelled.render(conversation, number))
                dates.append(datetime.fromisoformat(source["date"]))
    for box in boxes.values():
        box.close()
    return store, len(dates), dates


def write_list(store):
    """As the mailbox of the person who wrote most to the list."""
    path = SHARED / "corpus/threads/maven-dev-2017.mbox"
    envelopes = [parse_envelope(record) for record in records_of(path)]
    ((address, _),) = Counter(envelope.sender.address for envelope in envelopes).most_common(1)
    (new_account(store, address) / "INBOX").write_bytes(path.read_bytes())
    return store, len(envelopes), [envelope.date for envelope in envelopes if envelope.date]


def write_busy_days(store, count, seed):
    """The generator's conversations, with no bulk mail, in the last 90 days."""
    prose = maker.load_paragraphs(maker.DEFAULT_PROSE)
    with patch.multiple(maker, SPAN=90 * maker.DAY, CONVERSATION_SHARE=1):
        maker.write_store(maker.Mailbox(seed, prose, NOW), count, maker.ThunderbirdWriter(store))
    return store, count, [NOW - timedelta(days=90), NOW]
