import sys
from dataclasses import replace
from pathlib import Path

import pytest

from app.errors import RefusedError
from app.queue import approval, drafts, handoff
from app.queue.sent import reconcile_sends
from app.review import answer, open_questions
from app.values.drafts import Approval, State
from locators.places import Client
from locators.programs import Program, thunderbird
from parsers.mail import Address
from tests.mailbox import ME, THEM, id_of


def test_what_is_handed_over_is_an_ordinary_reply(desk, tmp_path):
    with pytest.raises(RefusedError, match="approved"):
        handoff.prepare(desk.ws, desk.id)
    (plan := tmp_path / "Grundriß.pdf").write_bytes(b"%PDF")
    drafts.attach(desk.ws, desk.id, plan)
    mail = desk.hand_over()

    assert (mail["X-Unsent"], mail["From"], mail["To"]) == ("1", ME, THEM)
    assert mail["References"] == mail["In-Reply-To"] == desk.asked["Message-ID"]
    text = mail.get_body().get_content().replace("\r\n", "\n")
    assert text.startswith(f"{desk.draft.letter.text}\n\nOn June 2, 2026, Robin Vale wrote:\n> Hi")
    assert "[^" not in text
    assert [(f.get_filename(), f.get_content()) for f in mail.iter_attachments()] == [
        ("Grundriß.pdf", b"%PDF")
    ]


def test_a_line_break_in_a_header_adds_no_header(desk):
    letter = replace(desk.draft.letter, subject="Lease\r\nBcc: spy@elsewhere.example")
    drafts.edit(desk.ws, desk.id, letter)
    assert desk.hand_over()["Bcc"] is None


@pytest.mark.parametrize(
    ("added", "changed"), [("", False), ("Hope the move went well.\n\n", True)]
)
def test_finding_it_in_sent_ends_it_and_clears_its_files(desk, added, changed):
    text = desk.hand_over().get_body().get_content()
    folder = Path(desk.draft.handoff_folder)
    desk.mailbox.sync()
    assert desk.draft.live
    sent = desk.send(added + text)
    desk.mailbox.sync()

    draft = desk.draft
    assert (draft.state, draft.approval) == (State.HUMAN_SENT, Approval.APPROVED)
    assert (draft.sent_message_id, draft.sent_changed) == (id_of(sent), changed)
    assert not folder.exists()
    assert not reconcile_sends(desk.ws)
    desk.wait(4)
    assert not drafts.to_review(desk.ws)
    desk.wait(3)
    assert [draft.number for draft in drafts.to_review(desk.ws)] == [2]


def test_one_sent_message_is_not_taken_for_a_like_draft_to_the_same_person(desk):
    asked = desk.mailbox.sent(
        "06-02", "Hi Priya,\n\nCould you send the floor plan?", subject="Plan"
    )
    desk.hand_over()
    desk.mailbox.sync()
    other = drafts.all_drafts(desk.ws)[1]
    desk.mailbox.sent("06-15 10:05", other.letter.text, reply=asked)
    desk.mailbox.sync()
    assert [draft.state for draft in drafts.all_drafts(desk.ws)] == ["DRAFT_READY", "HUMAN_SENT"]


def test_long_ids_and_other_alphabets_survive(desk):
    long_id, to = f"{'x' * 120}@mail.example", Address("Zoë, 山田", "zoe@müller.example")
    letter = replace(desk.draft.letter, in_reply_to=long_id, references=(long_id,), to=(to,))
    drafts.edit(desk.ws, desk.id, letter)
    assert desk.hand_over()["To"].addresses[0].display_name == to.name
    raw = Path(desk.draft.handoff_folder, "reply.eml").read_bytes()
    assert f"References: <{long_id}>".encode() in raw
    assert b"zoe@xn--mller-kva.example" in raw


def test_a_copy_in_drafts_is_not_a_send_and_a_chaser_by_hand_is_not_the_draft(desk):
    desk.mailbox.sent("06-15 10:02", desk.draft.letter.text, reply=desk.asked, folder="Drafts")
    desk.mailbox.sync()
    assert desk.draft.live
    desk.send("Priya, any news?")
    desk.mailbox.sync()
    assert desk.draft.state is State.WITHDRAWN


@pytest.mark.parametrize(
    ("choice", "state"),
    [("sent", State.HUMAN_SENT), ("abandon", State.ABANDONED), ("not_yet", State.DRAFT_READY)],
)
def test_handed_over_and_not_sent_is_asked_about_next_morning(desk, choice, state):
    desk.hand_over()
    desk.mailbox.sync()
    assert not open_questions(desk.ws)
    desk.wait(1)
    assert not list((desk.ws.home / "handoff").iterdir())
    (question,) = open_questions(desk.ws)
    answer(desk.ws, question.id, choice)
    desk.mailbox.sync()
    assert (desk.draft.state, open_questions(desk.ws)) == (state, [])


def test_the_weekly_check_asks_about_a_send_that_sent_does_not_hold(desk):
    drafts.mark_sent(desk.ws, desk.id)
    desk.wait(3)
    assert not open_questions(desk.ws)
    desk.wait(4)
    assert ["holds no such message" in q.text for q in open_questions(desk.ws)] == [True]


def test_the_check_finds_a_double_send_and_a_declined_draft_that_went_out(desk):
    text = desk.draft.letter.text
    drafts.decline(desk.ws, desk.id)
    desk.send(text)
    desk.mailbox.sync()
    assert ["was declined, yet Sent" in q.text for q in reconcile_sends(desk.ws)] == [True]
    drafts.restore(desk.ws, desk.id)
    desk.send(text)
    desk.mailbox.sync()
    assert ["in Sent 2 times" in q.text for q in reconcile_sends(desk.ws)] == [True]
    assert len(open_questions(desk.ws)) == 1


def test_apple_mail_gets_the_text_and_a_link_to_the_original(desk, monkeypatch):
    monkeypatch.setattr(handoff, "_client_of", lambda ws, account: (Client.APPLE_MAIL, ""))
    desk.approve()
    step = handoff.prepare(desk.ws, desk.id)
    assert step.argv[-1] == "message://%3Cm1@mail.example%3E"
    assert step.clipboard == desk.draft.letter.text
    assert "from robin@vale.example and goes to priya@northwind.example" in step.next_step


def test_a_closed_client_is_to_be_opened_first(desk, monkeypatch):
    monkeypatch.setattr(approval, "client_is_running", lambda client: False)
    freshness = approval.freshness(desk.ws, desk.draft)
    assert freshness.client_closed
    assert "Open Thunderbird first" in freshness.sentence
    assert handoff.open_original(desk.ws, id_of(desk.asked))[-1] == "mid:m1@mail.example"


def test_thunderbird_is_started_the_way_it_was_installed(monkeypatch, private_user):
    file = Path("reply.eml")
    monkeypatch.setattr(sys, "platform", "linux")
    flatpak = thunderbird("/home/r/.var/app/org.mozilla.Thunderbird/.thunderbird")
    assert flatpak.opening(file)[-4:] == ("org.mozilla.Thunderbird", "@@", "reply.eml", "@@")
    assert thunderbird("/home/r/snap/thunderbird/common/.thunderbird") == Program(
        ("snap", "run", "thunderbird"), confined=True
    )
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "glob", lambda root, pattern: [root / "Thunderbird.app"])
    assert thunderbird().opening(file)[:2] == ("open", "-a")
