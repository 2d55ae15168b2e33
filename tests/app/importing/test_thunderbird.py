import json
import os
import sys
from pathlib import Path

import pytest

from app.importing import decoding, listing_thunderbird
from app.importing.owner import owner_of
from app.store import messages, stale
from locators.places import Role
from parsers.mail import Gap
from tests.stores import (
    append,
    fingerprint,
    folders_by_name,
    listed,
    mail,
    names,
    read,
    record,
    text_of,
    touch_later,
    write_mbox,
    write_msf,
)

A, B, C = mail("a"), mail("b"), mail("c")


@pytest.fixture
def inbox(mailbox):
    return mailbox.folder / "INBOX"


@pytest.fixture
def sync(workspace, mailbox):
    return lambda **options: read(workspace, mailbox.root, **options)


def test_the_sample_roots_give_what_thunderbird_lists(workspace, shared):
    for name in ("before-compact", "after-compact"):
        root = shared / "stores" / "thunderbird" / name
        before, expected = fingerprint(root), json.loads((root / "expected.json").read_bytes())
        assert not read(workspace, root).notes
        found = {
            (m.envelope.message_id or "md5", place.folder)
            for m in messages.every(workspace.index)
            for place in m.placements
        }
        assert found == {
            (live["message_id"].partition(":")[0], folder["label"].partition("/")[2])
            for folder in expected["folders"]
            for live in folder["live"]
        }
        assert fingerprint(root) == before
    own = {identity.address for identity in owner_of(workspace).identities}
    assert own == {identity["email"] for identity in expected["identities"]}


def test_the_sample_does_not_depend_on_which_file_was_copied_last(workspace, shared, tmp_path):
    root = (shared / "stores" / "thunderbird" / "before-compact").copy(tmp_path / "copy")
    for index in root.rglob("*.msf"):
        os.utime(index, (1, 1))
    read(workspace, root)
    assert messages.count(workspace.index) == 35


def test_deleted_mail_stays_deleted(workspace, inbox, sync):
    a, b, c = write_mbox(inbox, A, B, C)
    write_msf(inbox, [("a", a), ("b", b), ("c", c)])
    sync()
    stale.clear(workspace.index)
    thread = messages.get(workspace.index, "c@x").thread_id
    write_msf(inbox, [("a", a), ("b", b, {"flags": "200081"})])
    assert (sync().read, names(workspace)) == (0, ["a"])
    assert thread in stale.threads(workspace.index)
    write_msf(inbox, [("a", a), ("b", b)])
    sync()
    assert names(workspace) == ["a", "b"]


def test_a_local_delete_in_place_with_no_index(workspace, inbox, sync):
    write_mbox(inbox, b"X-Mozilla-Status: 0001\n" + A, B)
    sync()
    inbox.write_bytes(inbox.read_bytes().replace(b"0001", b"0009"))
    touch_later(inbox, inbox)
    sync()
    assert names(workspace) == ["b"]


@pytest.mark.parametrize("index", [None, b"", b'// <!-- <mdb:mork:z v="1.4"/> -->\n'])
def test_a_folder_that_was_never_opened_is_scanned(workspace, inbox, sync, index):
    write_mbox(inbox, A, B)
    if index is not None:
        inbox.with_suffix(".msf").write_bytes(index)
    assert (sync().notes, names(workspace)) == ((), ["a", "b"])


def test_a_torn_index_is_named_and_brings_nothing_back(workspace, inbox, sync):
    a, _ = write_mbox(inbox, A, B)
    index = write_msf(inbox, [("a", a)])
    sync()
    index.write_bytes(index.read_bytes()[:-70])
    append(inbox, record(C))
    assert "Repair Folder" in sync().notes[0]
    assert names(workspace) == ["a", "c"]


@pytest.mark.parametrize("local", [False, True])
def test_mail_that_is_ahead_of_the_index_is_read(workspace, inbox, sync, local):
    a, _ = write_mbox(inbox, A, B)
    facts = {"folderSize": f"{inbox.stat().st_size:x}"} if local else {"onlineName": "INBOX"}
    index = write_msf(inbox, [("a", a)], expungedBytes=f"{len(B):x}", **facts)
    append(inbox, record(C))
    touch_later(inbox, index)
    sync()
    assert names(workspace) == ["a", "c"]


def test_stale_offsets_in_the_index_are_overruled_by_message_id(workspace, inbox, sync):
    a, b, _ = write_mbox(inbox, A, B, C)
    write_msf(inbox, [("b", a), ("c", b + 3)])
    sync()
    assert (names(workspace), text_of(workspace, "c")) == (["b", "c"], "Hello.")


def test_the_index_gives_name_and_role(workspace, mailbox, sync):
    (a,) = write_mbox(folder := mailbox.folder / "Was8d50d170", A)
    write_msf(folder, [("a", a)], onlineName="Was: M&APw-ll?", flags="8082214")
    sync()
    (place,) = messages.get(workspace.index, "a@x").placements
    assert (place.folder, place.role) == ("Was: Müll?", Role.SENT)


def test_a_reply_known_by_its_headers_is_threaded_and_later_filled(workspace, inbox, sync):
    (a,) = write_mbox(inbox, A)
    cells = listed(subject="About a", references="<a@x>", flags="10")
    write_msf(inbox, [("a", a), ("b", None, cells)])
    sync()
    reply = messages.get(workspace.index, "b@x")
    assert (reply.gap, reply.envelope.subject) == (Gap.HEADERS_ONLY, "Re: About a")
    append(inbox, record(mail("b", "Done.", References="<a@x>")))
    write_msf(inbox, [("a", a), ("b", len(record(A)), cells)])
    sync()
    thread = messages.thread(workspace.index, reply.thread_id)
    assert [(m.id, m.gap) for m in thread] == [("a@x", None), ("b@x", None)]


def test_only_new_mail_is_read_from_a_folder_that_grew(workspace, inbox, sync, monkeypatch):
    *_, last = write_mbox(inbox, A, B)
    sync()
    assert sync().read == 0
    starts, scan = [], listing_thunderbird.scan_mbox
    monkeypatch.setattr(
        listing_thunderbird,
        "scan_mbox",
        lambda f, spans, n: starts.append(spans[0][0]) or scan(f, spans, n),
    )
    append(inbox, record(C))
    assert (sync().read, names(workspace), set(starts)) == (1, ["a", "b", "c"], {last})


@pytest.mark.parametrize("cut", [3, 40, 90, 200, -30, -4])
def test_a_message_caught_half_written_is_completed(workspace, inbox, sync, cut):
    write_mbox(inbox, A)
    whole = record(mail("b", "word " * 200 + "end"))
    append(inbox, whole[:cut])
    sync()
    append(inbox, whole[cut:])
    sync()
    assert names(workspace) == ["a", "b"]
    assert (text_of(workspace, "a"), text_of(workspace, "b")[-8:]) == ("Hello.", "word end")


def test_a_pop_message_cut_short_is_replaced_by_the_whole(workspace, inbox, sync):
    write_mbox(inbox, mail("a", "The start"))
    sync()
    write_mbox(inbox, mail("a", "The start, and all the rest of it."))
    sync()
    assert text_of(workspace, "a").endswith("rest of it.")


def test_a_compaction_decodes_and_judges_nothing_again(workspace, inbox, sync):
    _, b, c = write_mbox(inbox, A, B, C)
    write_msf(inbox, [("b", b), ("c", c)])
    sync()
    stale.clear(workspace.index)
    b, c = write_mbox(inbox, b"X-Mozilla-Status: 0001\n" + B, C)
    write_msf(inbox, [("b", b), ("c", c)])
    tally = sync()
    assert (tally.read, tally.changed, stale.threads(workspace.index)) == (0, 0, [])


def test_a_move_changes_the_folder_and_nothing_else(workspace, mailbox, inbox, sync):
    write_mbox(inbox, A, B)
    sync()
    write_mbox(inbox, B)
    write_mbox(mailbox.folder / "Work", A, B)
    assert sync().read == 0
    assert folders_by_name(workspace) == {"a": ["Work"], "b": ["INBOX", "Work"]}
    (mailbox.folder / "Work").unlink()
    sync()
    assert folders_by_name(workspace) == {"b": ["INBOX"]}


@pytest.mark.parametrize(
    ("module", "step"), [(listing_thunderbird, "scan_mbox"), (decoding, "read_raw")]
)
def test_a_compaction_in_mid_read_garbles_nothing(
    workspace, inbox, sync, monkeypatch, module, step
):
    write_mbox(inbox, mail("a", "First"), mail("b", "Other"), mail("c", "Third"))
    real = getattr(module, step)

    def compacting(*arguments):
        write_mbox(inbox, mail("b", "Other"), mail("c", "Third"))
        monkeypatch.setattr(module, step, real)
        return real(*arguments)

    monkeypatch.setattr(module, step, compacting)
    assert not sync().notes
    assert {name: text_of(workspace, name) for name in names(workspace)} == {
        "b": "Other",
        "c": "Third",
    }


@pytest.mark.parametrize("date", [None, "yesterday-ish", "Mon, 32 Jun 2026 25:00:00"])
def test_a_message_without_a_usable_date_takes_that_of_its_delivery(workspace, inbox, sync, date):
    received = "from a by b;\n Tue, 02 Jun 2026 10:00:00 +0000"
    write_mbox(inbox, mail("a", Date=date, Received=received), mail("b", Date=date))
    sync()
    assert [f"{m.date:%F}" for m in messages.every(workspace.index)] == ["2026-06-01", "2026-06-02"]


def test_a_local_delete_shows_before_the_index_is_written(workspace, inbox, sync):
    a, b = write_mbox(inbox, b"X-Mozilla-Status: 0009\n" + A, B)
    write_msf(inbox, [("a", a), ("b", b)])
    sync()
    write_msf(inbox, [("a", a), ("b", b, {"flags": "1"})])
    sync()
    assert names(workspace) == ["b"]


@pytest.mark.skipif(sys.platform != "linux", reason="it lists open files through /proc")
def test_no_file_of_the_store_stays_open_between_reads(mailbox, inbox, sync):
    """On Windows an open file can stop the compaction that would replace it."""
    write_msf(inbox, [("a", write_mbox(inbox, A)[0])])
    held = []
    sync(listen=lambda _: held.extend(map(os.path.realpath, Path("/proc/self/fd").iterdir())))
    assert held and not [path for path in held if path.startswith(str(mailbox.root))]


@pytest.mark.parametrize(("folder", "found"), [("Sent", ["a", "b"]), ("Drafts", ["a"])])
def test_mail_just_sent_counts_before_it_has_a_row(workspace, mailbox, sync, folder, found):
    a, b = write_mbox(box := mailbox.folder / folder, A, B)
    index = write_msf(box, [("a", a)], onlineName=folder, expungedBytes=f"{len(B):x}")
    append(index, b"{1:ns:msg:db:row:scope:pending:all [1(message-id=b@x)(storeToken=%d)]}" % b)
    sync()
    assert names(workspace) == found
