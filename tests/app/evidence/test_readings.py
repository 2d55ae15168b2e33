from app.evidence import reader
from app.evidence.scope import threads_to_judge
from app.importing import stage as importing
from app.store import readings
from app.values.anchors import make_anchor
from app.values.evidence import Nature, UnreadFile
from app.values.progress import unheard
from tests.mailbox import id_of

PROMISE = "I will send the revised budget to the whole board by Wednesday."


def texts(reading):
    return [chunk.text for chunk in reading.chunks]


def test_a_sentence_is_anchored_where_it_first_appears(mailbox, workspace, read):
    first = mailbox.sent("06-01", f"{PROMISE}\n\n-- \nRobin Vale")
    quoted = mailbox.received("06-02", f"Thanks.\n\nRobin wrote:\n> {PROMISE}", reply=first)
    pasted = mailbox.received("06-03", f"{PROMISE}\nIs this still true?", reply=quoted)
    assert (texts(read(quoted)), read(quoted).quotes) == (["Thanks."], (id_of(first),))
    assert (texts(read(pasted)), read(pasted).quotes) == (["Is this still true?"], (id_of(first),))
    assert reader.resolve(workspace, make_anchor(id_of(first), PROMISE)).text == PROMISE
    assert reader.resolve(workspace, make_anchor(id_of(quoted), PROMISE)) is None
    assert reader.resolve(workspace, make_anchor(id_of(first), "Robin Vale")) is None


def test_saying_my_own_words_again_is_not_quoting(mailbox, read):
    first = mailbox.sent("06-01", PROMISE)
    assert texts(read(mailbox.sent("06-09", PROMISE, reply=first))) == [PROMISE]


def test_a_reply_follows_its_parent_though_its_clock_is_behind(mailbox, workspace, read):
    question = mailbox.sent("06-01 10:00", "Which door?")
    thread_id = read(mailbox.received("06-01 09:00", "North.", reply=question)).message.thread_id
    kept = reader.thread_readings(workspace, thread_id)
    assert [each.authored for each in kept] == ["Which door?", "North."]


def test_a_missing_parent_is_context(mailbox, read):
    text = f"Thanks.\n\nRobin wrote:\n> {PROMISE}\n> > Older"
    orphan = read(mailbox.received("06-02", text, headers={"In-Reply-To": "<gone@x.example>"}))
    assert (texts(orphan), orphan.context, orphan.quotes) == (["Thanks."], PROMISE, ())


def test_a_line_under_the_name_in_every_mail_is_signature(mailbox, read):
    slogan = "Would you please vote for us in the design awards?"
    once = mailbox.received("06-01", f"Noted.\n\nBo\n\n{slogan}", "Bo Berg <bo@berg.example>")
    for day in "123":
        habit = mailbox.received(f"06-0{day}", f"Noted.\n\nPriya\n\n{slogan}")
    assert slogan in texts(read(once))
    assert (texts(read(habit)), read(habit).signature) == (["Noted.", "Priya"], slogan)


def test_every_message_has_a_reading_or_a_reason(mailbox, workspace, read):
    old = mailbox.received("01-05", "Could you send the plan?")
    revived = mailbox.received("01-06", "Could you send the keys?")
    recent = mailbox.received("06-01", "Any news?", reply=revived)
    news = mailbox.received("06-01", "Read on.", headers={"List-Unsubscribe": "<x>"})
    assert texts(read(old)) == ["Could you send the plan?"]
    assert {key: reason for key, (reason, _) in reader.reference_reasons(workspace).items()} == {
        id_of(old): reader.TOO_OLD,
        id_of(revived): None,
        id_of(recent): None,
        id_of(news): Nature.BULK,
    }
    assert threads_to_judge(workspace) == [read(recent).message.thread_id]
    assert texts(read(news)) == ["Read on."]
    assert reader.unaccounted(workspace) == []

    late = mailbox.received("06-02", "Found them.", reply=recent)
    importing.run(workspace, unheard)
    assert reader.unaccounted(workspace) == [id_of(late)]
    thread = reader.thread_readings(workspace, threads_to_judge(workspace)[0])
    assert texts(thread[-1]) == ["Found them."]


def test_mail_that_is_gone_leaves_no_reading(mailbox, workspace, read):
    kept = mailbox.sent("06-01", "Could you send the plan?")
    read(mailbox.received("06-02", "Here it is.", reply=kept))
    (mailbox.folder / "INBOX").write_bytes(b"")
    read(kept)
    assert list(readings.reasons(workspace.index)) == [id_of(kept)]


def test_a_message_that_cannot_be_divided_costs_only_itself(mailbox, read, monkeypatch):
    first = mailbox.received("06-01", "Strange")
    second = mailbox.received("06-02", "Plain", reply=first)
    monkeypatch.setattr("app.evidence.threads.language_of", {"Plain": "en"}.__getitem__)
    assert (read(first).reference_only, read(second).reference_only) == ("damaged", None)


def test_attachments_are_anchored_or_named(mailbox, workspace, read):
    files = {"costs; final.csv": "item,amount\nTotal,1540\n", "setup.exe": b"MZ"}
    read(mail := mailbox.received("06-01", "Attached.", files=files))
    found = reader.attachment_chunks(workspace, id_of(mail))
    total = found.chunks[-1]
    assert (total.file, total.place, total.text) == ("costs; final.csv", "row 2", "Total | 1540")
    assert found.unread == (UnreadFile("setup.exe", "it is a program"),)
    assert reader.resolve(workspace, total.anchor) == total
