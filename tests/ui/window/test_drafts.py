import random
from datetime import date
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.errors import SourceError
from app.queue import approval, drafts, handoff
from app.values.anchors import CITATION, strip_citations
from app.values.drafts import Approval, State, Tone, Verdict
from locators.places import Client
from tests.mailbox import id_of
from ui.window.detail.mail_text import MailText
from ui.window.drafts.citations import recite

PRIYA, DANA, RUTH = "purchase order", "kitchen layout", "invoice 1042"


def open_draft(keys, words):
    keys.move_to(words)
    keys.press("Return")
    return keys.view.draft


def approved(keys):
    return [d.id for d in drafts.all_drafts(keys.ws) if d.approval is Approval.APPROVED]


def select(editor, text):
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    assert editor.find(text)


def test_an_edited_draft_is_approved_as_shown_and_handed_over(demo, started):
    draft = open_draft(demo, PRIYA)
    demo.press("E", "End")
    demo.type(" Lovely to see you.")
    demo.press("Ctrl+Return")
    letter = drafts.get(demo.ws, draft.id).letter
    assert approved(demo) == [draft.id]
    assert strip_citations(letter.body) == demo.view.editor.toPlainText()
    assert CITATION.findall(letter.body) == CITATION.findall(draft.letter.body)
    assert b"Lovely to see you." in Path(started[0][-1]).read_bytes()
    assert "press Send there" in demo.on_screen and letter.to[0].address in demo.on_screen


def test_a_doubled_or_held_key_approves_no_other_draft(demo, started):
    draft = open_draft(demo, RUTH)
    for _ in range(3):
        QTest.keyClick(demo.view, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    demo.settle()
    demo.press(*["Ctrl+Return"] * 3, "Return", "Space")
    assert approved(demo) == [draft.id] and len(started) == 1
    assert demo.view.draft.id == draft.id


def test_an_edit_undoes_the_approval(demo):
    open_draft(demo, PRIYA)
    demo.press("Ctrl+Return", "E")
    demo.type("Oh. ")
    demo.press("Esc")
    assert approved(demo) == []


def test_a_blank_stops_approval_and_tab_finds_it(demo):
    open_draft(demo, DANA)
    demo.press("Ctrl+Return", "Esc", "Tab")
    assert approved(demo) == []
    assert demo.view.editor.textCursor().selectedText() == "[NEEDS_FACT: new date]"
    demo.press("Esc", "Return")
    demo.type("June 25")
    demo.press("Return", "Ctrl+Return")
    assert "June 25" in demo.view.editor.toPlainText()
    assert approved(demo) == [demo.view.draft.id]


def test_changing_a_cited_date_fails_the_claim(demo):
    open_draft(demo, DANA)
    demo.press("1", "E")
    select(demo.view.editor, "June 10")
    demo.type("June 28")
    demo.press("Ctrl+Return")
    assert demo.view.draft.guard is Verdict.FAIL and approved(demo) == []
    demo.press("Q")
    assert "June 28" not in demo.view.editor.toPlainText()


def test_a_typed_fact_is_the_persons_to_confirm(demo):
    open_draft(demo, PRIYA)
    demo.press("E", "End", "Return")
    demo.type("The deposit was $400.")
    demo.press("Ctrl+Return")
    assert approved(demo) == []
    demo.press("Y", "Ctrl+Return")
    assert approved(demo) == [demo.view.draft.id]


def test_each_claim_shows_its_source(demo):
    draft = open_draft(demo, "claim 58213")
    sources = set()
    for _ in draft.claims:
        demo.press("C")
        marks = (mark for text in demo.showing(MailText) for mark in text.extraSelections())
        sources |= {mark.cursor.selectedText() for mark in marks}
    assert any("not reported within 10 days" in source for source in sources)
    assert any("pipe joint" in source or "seepage or corrosion" in source for source in sources)


def test_one_key_changes_the_tone_and_asks_before_losing_an_edit(demo):
    draft = open_draft(demo, PRIYA)
    demo.press("T")
    assert demo.view.draft.tone is Tone.FIRMER
    assert demo.view.editor.toPlainText() != strip_citations(draft.letter.body)
    demo.press("E")
    demo.type("Mine. ")
    demo.press("Esc", "T")
    assert "will be lost" in demo.on_screen
    demo.press("Esc")
    assert "Mine." in demo.view.editor.toPlainText()


def test_decline_and_snooze_move_on_and_can_be_undone(demo):
    demo.press("Ctrl+4")
    first, count = demo.view.draft, len(demo.session.now.drafts)
    assert f"1 of {count}" in demo.on_screen
    demo.press("X")
    assert drafts.get(demo.ws, first.id).state is State.REJECTED
    assert f"1 of {count - 1}" in demo.on_screen
    demo.press("Z", "S", "Return")
    assert drafts.get(demo.ws, first.id).snoozed_until == date(2026, 6, 16)
    demo.press("Z")
    assert demo.view.draft.id == first.id and f"1 of {count}" in demo.on_screen


def test_files_and_recipients_are_changed_by_keyboard(demo):
    open_draft(demo, RUTH)
    demo.press("A", "Return", "H", "Tab")
    demo.type("Al <AL@else.example>")
    demo.press("Return")
    letter = demo.view.draft.letter
    assert [file.name for file in letter.files] == ["invoice-1042.csv"]
    assert [person.address for person in letter.cc] == ["al@else.example"]


@pytest.fixture
def nudge(open_window, mailbox):
    asked = mailbox.sent("06-03", "Hi Priya,\n\nCould you send me the signed lease?\n\nRobin")
    mailbox.received("06-01", "Lovely weather.", sender="al@else.example")
    mailbox.sync()
    keys = open_window(mailbox.workspace)
    keys.press("Ctrl+4")
    return keys, asked


def test_an_answer_that_has_just_come_is_shown_in_place_of_approval(nudge, mailbox, started):
    keys, asked = nudge
    text = "Hi Robin,\n\nHere is the signed lease.\n\nPriya"
    answer = mailbox.received("06-15", text, reply=asked, files={"lease.txt": "signed"})
    keys.press("Ctrl+Return")
    assert (keys.view.draft.state, keys.view.draft.answered_by) == (State.WITHDRAWN, id_of(answer))
    assert "Here is the signed lease." in keys.on_screen and not started


def test_no_approval_is_given_when_the_mail_could_not_be_checked(nudge, runs, started):
    keys, _ = nudge
    runs.fail.append(SourceError("The disk is unplugged."))
    keys.press("Ctrl+Return")
    assert "The disk is unplugged." in keys.on_screen
    assert approved(keys) == [] and not started


def test_an_apple_mail_hand_off_stays_on_screen_until_it_is_in_sent(nudge, mailbox, monkeypatch):
    keys, asked = nudge
    monkeypatch.setattr(handoff, "_client_of", lambda ws, account: (Client.APPLE_MAIL, ""))
    keys.press("Ctrl+Return", "Ctrl+R", "Ctrl+1", "Ctrl+4")
    pasted = QApplication.clipboard().text()
    assert "the signed lease" in pasted and "[^" not in pasted
    assert "In Mail, choose Reply" in keys.on_screen and "priya@northwind" in keys.on_screen
    mailbox.sent("06-15 10:00", pasted, reply=asked)
    keys.press("Ctrl+R")
    assert "This draft has been sent" in keys.on_screen
    keys.press("J")
    assert "No drafts to review" in keys.on_screen


def test_a_closed_client_is_pointed_out_before_approval(nudge, monkeypatch):
    keys, _ = nudge
    monkeypatch.setattr(approval, "client_is_running", lambda client: False)
    keys.press("Ctrl+Return")
    assert "Open Thunderbird first" in keys.on_screen
    keys.press("Ctrl+Return")
    assert approved(keys) == []
    keys.press("Ctrl+Return", "Tab")
    assert QApplication.focusWidget().text() == "Approve anyway"
    keys.press("Return")
    assert len(approved(keys)) == 1


def test_only_the_approve_action_can_approve(pytestconfig):
    sources = [f for top in ("app", "ui") for f in (pytestconfig.rootpath / top).rglob("*.py")]
    marks = ("approval.approve", "import approve")
    callers = [f.name for f in sources if any(m in f.read_text("utf-8") for m in marks)]
    assert callers == ["approving.py"]


CITED = "Hi Al,\n\nYou said May 3.[^<a@b>#1] It is $40.[^<a@b>#2] Any news?"


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ("Hi Al,\n\nIt is $40. Any news?", "Hi Al,\n\nIt is $40.[^<a@b>#2] Any news?"),
        ("You said May 9. It is $40.", "You said May 9.[^<a@b>#1] It is $40.[^<a@b>#2]"),
        ("You said May 3, I think!\nBye", "You said May 3, I think![^<a@b>#1]\nBye"),
        ("You said May 3. New. It is $40.", "You said May 3.[^<a@b>#1] New. It is $40.[^<a@b>#2]"),
        ("Something else.", "Something else."),
        ("", ""),
    ],
)
def test_anchors_stay_with_their_sentences(edited, expected):
    assert recite(CITED, edited) == expected


def test_putting_anchors_back_never_changes_the_text():
    chance = random.Random(6)
    for _ in range(300):
        text = strip_citations(CITED)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text) + 1)
            typed = chance.choice(["", "x", ". ", "\n", "🎉", " May "])
            text = text[:at] + typed + text[at + chance.randint(0, 9) :]
        assert strip_citations(recite(CITED, text)) == text
