import random
from datetime import date, datetime

import pytest

from app.clock import Clock
from app.corrections import changes
from app.corrections.ledger import items
from app.errors import RefusedError
from app.evidence.reader import reading
from app.review import answer, open_questions
from app.store import events
from app.store.index import reset_index
from app.values.items import Action, Change, Kind, Status
from parsers.mail import Address
from tests.mailbox import id_of

LEO = Address("Leo Brandt", "leo@brandt.example")


@pytest.fixture
def asked(mailbox):
    mail = mailbox.sent("06-03", "Priya, could you send me the floor plan?")
    mailbox.sync()
    return mail


def only(workspace):
    (item,) = items(workspace)
    return item


def correct(workspace, action, **more):
    return changes.correct(workspace, [only(workspace).id], Change(action, **more))


def move_to(workspace, day):
    workspace.clock = Clock(datetime.fromisoformat(f"2026-{day}T10:00-04:00"))


def test_a_correction_outlasts_a_rebuilt_index(mailbox, workspace, asked):
    correct(workspace, Action.DONE)
    reset_index(workspace.index)
    mailbox.sync()
    assert (only(workspace).status, only(workspace).why) == (
        Status.DONE,
        "You marked it done on June 15.",
    )


def test_a_correction_applies_through_any_sentence_of_the_row(mailbox, workspace, asked):
    correct(workspace, Action.DISMISS)
    before = only(workspace).id
    mailbox.sent("05-28", "Priya, could you send me the floor plan?", subject="Earlier")
    mailbox.sync()
    assert only(workspace).id != before
    assert only(workspace).status is Status.DISMISSED


def test_asking_again_after_done_is_not_swallowed(mailbox, workspace, asked):
    correct(workspace, Action.DONE)
    move_to(workspace, "06-20")
    mailbox.sent("06-18", "Priya, could you send me the floor plan?", subject="Again")
    mailbox.sync()
    assert only(workspace).active


def test_a_snooze_ends_on_its_day(workspace, asked):
    correct(workspace, Action.SNOOZE, day=date(2026, 6, 17))
    assert not only(workspace).active
    move_to(workspace, "06-17")
    assert only(workspace).active


def test_my_date_holds_until_newer_mail_gives_another(mailbox, workspace, asked):
    correct(workspace, Action.SET_DUE, day=date(2026, 6, 30))
    promised = mailbox.received("06-10", "I'll send it by Friday.", reply=asked)
    mailbox.sync()
    assert only(workspace).due == date(2026, 6, 30)
    move_to(workspace, "06-20")
    mailbox.received("06-18", "Sorry, I'll send the floor plan by July 3.", reply=promised)
    mailbox.sync()
    assert only(workspace).due == date(2026, 7, 3)


def test_changing_the_person_rewords_the_row(workspace, asked):
    correct(workspace, Action.SET_PERSON, person=LEO)
    assert only(workspace).description == "Leo owes you the floor plan"


def test_a_reopened_row_is_closed_again_by_a_later_answer(mailbox, workspace, asked):
    wrong = mailbox.received("06-04", "Here it is.", reply=asked, files={"plan.txt": "Old"})
    mailbox.sync()
    correct(workspace, Action.REOPEN)
    mailbox.sync()
    assert only(workspace).active
    move_to(workspace, "06-20")
    right = mailbox.received(
        "06-18", "Here is the floor plan.", reply=wrong, files={"floor-plan.txt": "New"}
    )
    mailbox.sync()
    assert only(workspace).closed_by == id_of(right)


def test_merged_rows_are_one_and_either_answer_settles_it(mailbox, workspace, asked):
    other = mailbox.sent(
        "06-04", "Priya, could you send the site survey by June 19?", subject="Survey"
    )
    mailbox.sync()
    survey, plan = sorted(items(workspace), key=lambda item: item.due is None)
    changes.correct(workspace, [survey.id], Change(Action.MERGE, into=plan.id))
    assert (only(workspace).id, only(workspace).due) == (plan.id, date(2026, 6, 19))
    move_to(workspace, "06-20")
    mailbox.received("06-18", "Here it is.", reply=other, files={"survey.txt": "Flat"})
    mailbox.sync()
    assert only(workspace).status is Status.DELIVERED


def test_a_sender_or_a_folder_can_be_muted(workspace, asked):
    for mute, what in (
        (changes.mute_sender, "@northwind.example"),
        (changes.mute_folder, only(workspace).folders[0]),
    ):
        token = mute(workspace, what)
        assert only(workspace).status is Status.DISMISSED
        changes.undo(workspace, token)
        assert only(workspace).active


def test_a_tracked_sentence_is_a_row_at_once_and_is_settled_by_mail(mailbox, workspace):
    mail = mailbox.received("06-03", "The kiln report exists, by the way.")
    mailbox.sync()
    token = changes.track(
        workspace, reading(workspace, id_of(mail)).chunks[0].anchor, Kind.WAITING_ON
    )
    assert only(workspace).active
    mailbox.received(
        "06-10", "Here is the kiln report.", reply=mail, files={"kiln-report.txt": "Hot"}
    )
    mailbox.sync()
    assert only(workspace).status is Status.DELIVERED
    changes.undo(workspace, token)
    assert not any(item.touched for item in items(workspace))


def test_an_older_thread_is_judged_on_request(mailbox, workspace):
    old = mailbox.sent("01-10", "Priya, could you send me the floor plan?")
    mailbox.sync()
    assert items(workspace) == []
    changes.judge_thread(workspace, id_of(old))
    mailbox.sync()
    assert only(workspace).gone_quiet


def test_a_row_that_i_added_or_wrote_a_note_on_never_goes_quiet(workspace, asked):
    changes.add_note(workspace, "Rang her.", item_id=only(workspace).id, day=date(2026, 6, 12))
    (note,) = changes.notes(workspace, item=only(workspace))
    assert (note.text, note.day) == ("Rang her.", date(2026, 6, 12))
    assert changes.notes(workspace, people=["priya@northwind.example"]) == [note]
    changes.add_item(workspace, Kind.COMMITMENT, LEO, "the keys", None)
    move_to(workspace, "09-01")
    assert {item.description for item in items(workspace) if item.active} == {
        "You owe Leo the keys",
        "Priya owes you the floor plan",
    }


def test_answering_not_yet_frees_the_draft(mailbox, workspace):
    mailbox.sent("06-02", "Priya, I'll call you on Thursday.")
    mailbox.sync()
    assert only(workspace).no_draft
    answer(workspace, open_questions(workspace)[0].id, "no")
    assert not only(workspace).no_draft


def test_what_is_near_and_dear_outranks_what_is_long_dead(mailbox, workspace):
    for at, text in (
        ("03-25", "I'll send you the route map by March 27."),
        ("06-10", "I'll send you the catalogue by September 1."),
        ("06-10", "I'll send you the lease by June 15."),
        ("06-01", "Invoice 7 for $9,000 is attached, net 14."),
    ):
        mailbox.sent(at, text, subject=text)
    mailbox.sync()
    assert [item.thing for item in items(workspace)][:2] == ["$9,000 for invoice 7", "the lease"]


@pytest.mark.parametrize(
    "attempt",
    [
        lambda ws: changes.correct(ws, ["gone"], Change(Action.DONE)),
        lambda ws: changes.add_item(ws, Kind.COMMITMENT, LEO, " ", None),
        lambda ws: changes.add_note(ws, ""),
        lambda ws: changes.track(ws, "<gone@mail.example>#00000000", Kind.COMMITMENT),
        lambda ws: changes.judge_thread(ws, "gone@mail.example"),
    ],
)
def test_what_cannot_be_done_is_refused_and_not_logged(workspace, attempt):
    with pytest.raises(RefusedError):
        attempt(workspace)
    assert events.latest(workspace.record, 1) == []


def test_undoing_any_run_of_corrections_restores_each_earlier_ledger(workspace):
    rng = random.Random(3)
    for thing in "abcdefgh":
        changes.add_item(workspace, Kind.WAITING_ON, LEO, thing, None)
    history = []
    for _ in range(25):
        before = items(workspace)
        change = Change(rng.choice(list(Action)), date(2026, 7, 1), LEO, rng.choice(before).id)
        history.append((before, changes.correct(workspace, [rng.choice(before).id], change)))
    for before, token in reversed(history):
        changes.undo(workspace, token)
        assert items(workspace) == before
