"""Ids and threads, which must come out the same whatever the order and history of import."""

import json
import random

import pytest

from app.store import messages, stale
from app.store.search import search
from app.workspace import Workspace
from tests.mailbox import ME
from tests.stores import (
    append,
    folders_by_name,
    mail,
    names,
    read,
    record,
    state_of,
    text_of,
    write_mbox,
)


def threads(workspace):
    index = workspace.index
    return sorted(
        [m.id[:-2] for m in messages.thread(index, t)] for t in messages.thread_ids(index)
    )


def test_the_list_falls_into_the_threads_that_notmuch_finds(workspace, shared):
    folder = shared / "corpus" / "threads"
    expected = json.loads((folder / "expected.json").read_bytes())
    read(workspace, folder / "maven-dev-2017.mbox")
    index = workspace.index
    found = [
        {m.envelope.message_id for m in messages.thread(index, t)}
        for t in messages.thread_ids(index)
    ]
    ids = [id and id.strip("<>") for id in expected["message_ids"]]
    assert set(map(frozenset, found)) == {frozenset(ids[n] for n in t) for t in expected["threads"]}


def test_threads_join_through_absent_mail_and_never_by_subject(workspace, tmp_path):
    write_mbox(
        box := tmp_path / "box",
        mail("a", References="<gone@x>"),
        mail("b", In_Reply_To="<gone@x>"),
        mail("c", Subject="Re: About a"),
    )
    read(workspace, box)
    assert threads(workspace) == [["a", "b"], ["c"]]


def test_a_reply_from_a_slow_clock_still_follows_its_parent(workspace, tmp_path):
    chain = [
        mail("a", days=3),
        mail("b", days=5, References="<a@x>"),
        mail("c", References="<a@x>"),
    ]
    circle = [mail("x", days=2, References="<y@x>"), mail("y", References="<x@x>")]
    write_mbox(tmp_path / "box", *chain, *circle)
    read(workspace, tmp_path / "box")
    assert threads(workspace) == [["a", "b", "c"], ["x", "y"]]


def test_a_merge_marks_both_threads_and_a_delete_parts_them(workspace, tmp_path):
    ends = mail("a", days=3), mail("c", In_Reply_To="<b@x>")
    write_mbox(box := tmp_path / "box", *ends)
    read(workspace, box)
    before = messages.thread_ids(workspace.index)
    stale.clear(workspace.index)
    append(box, record(mail("b", days=2, In_Reply_To="<a@x>")))
    read(workspace)
    assert (threads(workspace), set(stale.threads(workspace.index))) == (
        [["a", "b", "c"]],
        set(before),
    )
    write_mbox(box, *ends)
    read(workspace)
    assert messages.thread_ids(workspace.index) == before


def test_of_two_messages_with_one_id_the_earlier_keeps_it(workspace, tmp_path):
    write_mbox(box := tmp_path / "box", later := mail("a", "Later"))
    read(workspace, box)
    append(box, record(mail("a", "Earlier", days=9)))
    read(workspace)
    assert (len(threads(workspace)), text_of(workspace, "a")) == (2, "Earlier")
    write_mbox(box, later)
    read(workspace)
    assert (names(workspace), text_of(workspace, "a")) == (["a"], "Later")


def test_what_was_sent_takes_the_id_from_its_own_draft(workspace, mailbox):
    write_mbox(mailbox.folder / "Drafts", mail("a", "Half", sender=ME, days=2))
    write_mbox(mailbox.folder / "Sent", mail("a", "Whole", sender=ME))
    read(workspace, mailbox.root)
    assert text_of(workspace, "a") == "Whole"


def test_the_copy_that_a_list_sends_back_is_the_one_in_sent(workspace, mailbox):
    for n in range(8):
        append(mailbox.folder / "Sent", record(mail(n, sender=ME, Subject="Re: Plans")))
        listed = mail(
            n, "Hello.\n-- \nFooter", sender=ME, Subject="Re: [dev] Plans", List_Id="<dev.x>"
        )
        append(mailbox.folder / "INBOX", record(listed))
    read(workspace, mailbox.root)
    assert list(folders_by_name(workspace).values()) == [["INBOX", "Sent"]] * 8
    assert {text_of(workspace, n) for n in range(8)} == {"Hello."}


def test_mail_without_an_id_is_told_apart(workspace, tmp_path):
    bare = {"Message_ID": None, "Subject": "Same"}
    dated = [mail("a", days=days, **bare) for days in (1, 2, 2)]
    undated = [mail("a", text, Date=None, **bare) for text in ("One", "Two", "Two")]
    write_mbox(tmp_path / "box", *dated, *undated)
    read(workspace, tmp_path / "box")
    assert messages.count(workspace.index) == 4


@pytest.mark.parametrize("seed", range(12))
def test_any_history_ends_where_a_fresh_import_does(workspace, mailbox, tmp_path, seed):
    rng = random.Random(seed)

    def made_up(number):
        parents = " ".join(f"<{n}@x>" for n in rng.sample(range(16), rng.randrange(3)))
        return mail(
            rng.randrange(12), f"word{number}", days=number // 2, Subject=number, References=parents
        )

    raws = [made_up(number) for number in range(20)]
    for _ in range(6):
        folder = mailbox.folder / rng.choice(["INBOX", "Sent", "Drafts"])
        if rng.random() < 0.5:
            append(folder, record(rng.choice(raws)))
        else:
            write_mbox(folder, *rng.sample(raws, rng.randrange(12)))
        read(workspace, mailbox.root)
    with Workspace(tmp_path / "fresh", workspace.clock) as fresh:
        read(fresh, mailbox.root)
        assert state_of(workspace) == state_of(fresh)
    assert len(search(workspace.index, "word", 100)) == messages.count(workspace.index)
