import json
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from app.importing.coverage import coverage
from app.importing.inspect import read_path
from app.importing.originals import attachment_bytes
from app.store import messages
from app.workspace import Workspace
from parsers import emlx
from parsers.mail import Gap
from tests.stores import (
    AppleStore,
    emlx_bytes,
    fingerprint,
    folders_by_name,
    mail,
    names,
    read,
    text_of,
    write_mbox,
)

DETACHED = """--b
Content-Type: text/plain; charset=iso-8859-1

Gr\xfc\xdfe
--b
Content-Type: application/pdf; name="quote.pdf"
Content-Transfer-Encoding: base64
X-Apple-Content-Length: 12


--b-"""


@pytest.fixture
def store(tmp_path):
    return AppleStore(tmp_path / "Mail")


def test_partial_files_at_every_depth_of_shard(workspace, store):
    for number in (7, 1498, 67301, 123456):
        store.add(number, "INBOX/Work", mail(number), suffix=".partial.emlx")
    store.write(7, "INBOX/Work", mail(7, "The whole of it."))
    before = fingerprint(store.root)
    read(workspace, store.root)
    assert folders_by_name(workspace) == {
        n: ["INBOX/Work"] for n in ("7", "1498", "67301", "123456")
    }
    assert (text_of(workspace, 7), fingerprint(store.root)) == ("The whole of it.", before)


def test_gmail_labels_give_the_sent_mail(workspace, store):
    store.add(1, "[Gmail]/All Mail", mail("a"), labels=["[Gmail]/Sent Mail"])
    read(workspace, store.root)
    assert {role.value for role in messages.get(workspace.index, "a@x").roles} == {
        "all_mail",
        "sent",
    }
    store.sql("UPDATE labels SET mailbox_id = ?", store.mailbox("Büro"))
    assert read(workspace, store.root).read == 0
    assert folders_by_name(workspace) == {"a": ["Büro", "[Gmail]/All Mail"]}


def test_the_index_says_what_is_deleted_or_a_draft(workspace, store):
    store.write(1, "INBOX", mail("leftover"))
    store.write(2, "Drafts", mail("unlisted-draft"))
    for number, flags in ((3, emlx.DELETED), (4, emlx.DRAFT), (5, 1), (6, 1)):
        store.add(number, "INBOX", mail(number), flags=flags)
    read(workspace, store.root)
    store.sql("UPDATE messages SET deleted = 1 WHERE ROWID = 5")
    read(workspace, store.root)
    unsent = {m.id[:-2]: m.unsent for m in messages.every(workspace.index)}
    assert unsent == {"unlisted-draft": True, "4": True, "6": False}


def test_rows_that_are_still_in_the_log_are_read(workspace, store):
    store.add(1, "INBOX", mail("a"))
    store.add(2, "INBOX", mail("b"))
    with closing(sqlite3.connect(store.index, isolation_level=None)) as running:
        running.execute("PRAGMA journal_mode = WAL")
        running.execute("UPDATE messages SET deleted = 1 WHERE ROWID = 1")
        before = fingerprint(store.root)
        read(workspace, store.root)
        assert (names(workspace), fingerprint(store.root)) == (["b"], before)


@pytest.mark.parametrize("folder", ["INBOX", "No directory"])
@pytest.mark.parametrize("legacy", [False, True])
def test_a_row_without_a_file_is_a_reply_known_by_its_headers(workspace, store, folder, legacy):
    store.add(1, "INBOX", mail("a", days=2), days=2)
    store.add(2, folder)
    store.sql("INSERT INTO addresses VALUES (1, 'priya@northwind.example', 'Nair, Priya')")
    store.sql("INSERT INTO subjects VALUES (1, 'About b')")
    store.sql("INSERT INTO recipients VALUES (1, 2, 1, 1, 0)")
    store.sql(
        "UPDATE messages SET sender = 1, subject = 1, subject_prefix = 'Re: ' WHERE ROWID = 2"
    )
    if legacy:
        store.sql("DROP TABLE message_global_data")
        store.sql("DROP TABLE message_references")
        store.sql("ALTER TABLE recipients RENAME message TO message_id")
        store.sql("ALTER TABLE recipients RENAME address TO address_id")
        store.sql("CREATE TABLE threads AS SELECT 2 AS message_id, '<a@x>' AS reference")
    else:
        store.sql("INSERT INTO message_global_data VALUES (1, 7001, '<a@x>'), (2, 7002, '<b@x>')")
        store.sql("INSERT INTO message_references VALUES (1, 2, 7001)")
    read(workspace, store.root)
    first, reply = messages.every(workspace.index)
    assert (reply.gap, reply.thread_id) == (Gap.HEADERS_ONLY, first.thread_id)
    assert (reply.envelope.subject, reply.envelope.cc[0].name) == ("Re: About b", "Nair, Priya")
    assert sum(f.headers_only for f in coverage(workspace)[0].accounts[0].folders) == 1
    store.write(2, folder, mail("b"))
    read(workspace, store.root)
    assert (names(workspace), text_of(workspace, "b")) == (["a", "b"], "Hello.")


def test_a_damaged_index_is_named_and_the_files_are_read(workspace, store):
    store.add(1, "INBOX", mail("a"))
    store.write(2, "INBOX", mail("b"), flags=emlx.DELETED)
    store.index.write_bytes(b"not a database" * 100)
    assert "Rebuild" in read(workspace, store.root).notes[0]
    assert names(workspace) == ["a"]


def test_a_rebuilt_index_with_new_numbers_decodes_nothing(workspace, store):
    store.add(1, "INBOX", mail("a")).unlink()
    path = store.write(1, "INBOX", mail("a"))
    read(workspace, store.root)
    path.rename(path.with_name("9.emlx"))
    store.sql("UPDATE messages SET ROWID = 9")
    assert (read(workspace, store.root).changed, names(workspace)) == (0, ["a"])


def test_detached_attachments_are_found_or_missing(workspace, store):
    head = mail("a", "", Content_Type='multipart/mixed; boundary="b"')
    path = store.add(1, "INBOX", head + DETACHED.encode("latin-1"), suffix=".partial.emlx")
    read(workspace, store.root)
    assert text_of(workspace, "a") == "Grüße"
    assert attachment_bytes(workspace, "a@x", "2") is None
    path.with_name("1.2.emlxpart").write_bytes(b"JVBERg==\n")
    assert attachment_bytes(workspace, "a@x", "2") == b"%PDF"
    (folder := path.parent.with_name("Attachments") / "1" / "2").mkdir(parents=True)
    (folder / "Mail-Anhang.pdf").write_bytes(b"%PDF-1.7")
    assert attachment_bytes(workspace, "a@x", "2") == b"%PDF-1.7"


def test_an_empty_partial_body_is_detached_or_unavailable(workspace, store):
    path = store.add(
        1, "INBOX", mail("a", "", Content_Transfer_Encoding="base64"), suffix=".partial.emlx"
    )
    store.add(2, "INBOX", mail("b", ""), suffix=".partial.emlx")
    (folder := path.parent.with_name("Attachments") / "1" / "1").mkdir(parents=True)
    (folder / "Mail Attachment.txt").write_text("Kept apart.")
    read(workspace, store.root)
    assert text_of(workspace, "a") == "Kept apart."
    assert messages.get(workspace.index, "b@x").gap is Gap.HEADERS_ONLY


def test_a_partial_file_that_fills_up_in_place_is_read_again(workspace, store):
    path = store.add(1, "INBOX", mail("a", ""), suffix=".partial.emlx")
    read(workspace, store.root)
    path.with_name("new").write_bytes(emlx_bytes(mail("a", "Yes.")))
    path.with_name("new").replace(path)
    read(workspace, store.root)
    assert text_of(workspace, "a") == "Yes."


def test_the_same_mail_in_two_clients_is_one_message(workspace, store, mailbox):
    store.add(1, "Archive", mail("a"))
    write_mbox(mailbox.folder / "INBOX", mail("a").replace(b"\n", b"\r\n"))
    assert read(workspace, store.root, mailbox.root).read == 1
    assert folders_by_name(workspace) == {"a": ["Archive", "INBOX"]}


def assert_read_right(expected, envelope, body):
    assert f"<{envelope.message_id}>" == expected["message_id"]
    assert envelope.subject == expected["subject"]
    assert expected["from"].lower() in (envelope.sender.address, envelope.sender.name.lower())
    assert envelope.date == datetime.fromisoformat(expected["date"])
    assert not expected["in_reply_to"] or f"<{envelope.references[-1]}>" == expected["in_reply_to"]
    assert expected["body_phrase"] in " ".join(body.text.split())


def test_the_published_emlx_files(workspace, shared, tmp_path):
    root = shared / "stores" / "apple-mail"
    samples = json.loads((root / "expected.json").read_bytes())["emlx"]
    for number, (name, expected) in enumerate(samples.items()):
        with Workspace(tmp_path / str(number), workspace.clock) as own:
            read(own, root / name)
            (message,) = messages.every(own.index)
            assert_read_right(expected, message.envelope, messages.body(own.index, message.id))
            assert message.unsent == expected["flags"]["draft"]
            found = {attachment.part: attachment.name for attachment in message.attachments}
            for file in expected["attachments"]:
                assert file["name"] in (None, found[file["part"]])
                content = attachment_bytes(own, message.id, file["part"])
                assert (content is None) == (file["stored"] == "missing")
                assert "bytes" not in file or len(content) == file["bytes"]


def test_the_published_export(shared):
    root = shared / "stores" / "apple-mail"
    ((name, expected),) = json.loads((root / "expected.json").read_bytes())["exports"].items()
    found = list(read_path(root / name))
    assert len({envelope.message_id for _, envelope, _ in found}) == expected["messages"]
    for sample in expected["samples"]:
        assert_read_right(sample, *found[sample["index"]][1:])
