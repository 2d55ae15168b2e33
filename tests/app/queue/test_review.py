from dataclasses import replace

import pytest

from app.corrections import changes
from app.drafting import schedule, stage
from app.errors import RefusedError
from app.queue import approval, drafts
from app.queue.changes import save
from app.review import answer, open_questions
from app.store import events
from app.values.drafts import Approval, State, Tone, Variant, Verdict
from app.values.items import Action, Change, Kind
from app.values.receipts import Actor
from parsers.mail import Address
from tests.mailbox import ALIAS, ME, id_of


def typed(desk, words):
    letter = desk.draft.letter
    return drafts.edit(desk.ws, desk.id, replace(letter, body=f"{words}\n\n{letter.body}"))


@pytest.fixture
def overdue(mailbox):
    mailbox.sent("06-03", "Hi Priya,\n\nI'll send the deck by Friday.\n\nRobin")
    mailbox.sync()
    return drafts.all_drafts(mailbox.workspace)[0].id


def test_a_blank_blocks_approval_until_a_few_keys_fill_it(workspace, overdue):
    with pytest.raises(RefusedError, match="Fill in “new date”"):
        approval.approve(workspace, overdue, drafts.get(workspace, overdue).letter.digest)
    filled = drafts.fill_blank(workspace, overdue, "new date", "thu")
    assert "You should have it by June 18." in filled.letter.text
    assert filled.state is State.DRAFT_READY

    firmer = drafts.set_tone(workspace, overdue, Tone.FIRMER)
    assert "You'll have it by June 18." in firmer.letter.text
    assert approval.approve(workspace, overdue, firmer.letter.digest).approved_digest


def test_here_it_is_needs_the_file_as_it_was_chosen(workspace, overdue, tmp_path):
    done = drafts.set_variant(workspace, overdue, Variant.DONE)
    assert "I've already sent the deck." in done.letter.text
    assert not drafts.blockers(workspace, done)

    here = drafts.set_variant(workspace, overdue, Variant.HERE)
    assert drafts.blockers(workspace, here) == [
        "It says that something is attached, and no file is."
    ]
    (deck := tmp_path / "deck.pdf").write_text("first")
    here = drafts.attach(workspace, overdue, deck)
    deck.write_text("second")
    with pytest.raises(RefusedError, match="changed since it was attached"):
        approval.approve(workspace, overdue, here.letter.digest)
    with pytest.raises(RefusedError, match="cannot be read"):
        drafts.attach(workspace, overdue, tmp_path / "missing.pdf")


def test_each_tone_reads_differently_and_none_replaces_typing_unasked(desk):
    assert len({drafts.set_tone(desk.ws, desk.id, tone).letter.text for tone in Tone}) == 3
    typed(desk, "Hope the move went well.")
    with pytest.raises(drafts.WouldLoseEditsError):
        drafts.set_tone(desk.ws, desk.id, Tone.WARMER)
    assert "move" not in drafts.set_tone(desk.ws, desk.id, Tone.WARMER, True).letter.text


def test_an_approval_is_for_what_was_shown_and_an_edit_voids_it(desk):
    shown = desk.draft.letter.digest
    typed(desk, "Hello again.")
    with pytest.raises(RefusedError, match="changed since it was shown"):
        approval.approve(desk.ws, desk.id, shown)
    desk.approve()
    letter = replace(desk.draft.letter, cc=(Address("", "kim@northwind.example"),))
    assert drafts.edit(desk.ws, desk.id, letter).approval is Approval.PENDING


def test_nobody_but_the_person_approves_or_abandons(desk):
    digest = desk.draft.letter.digest
    for forged in (
        replace(desk.draft, approval=Approval.APPROVED, approved_digest=digest),
        replace(desk.draft, state=State.ABANDONED),
    ):
        for actor in (Actor.APP, Actor.ASSISTANT):
            with pytest.raises(RefusedError, match="Only a person"):
                save(desk.ws, forged, actor, "forged")


def test_a_typed_fact_is_the_persons_to_confirm_and_a_false_one_to_question(desk):
    draft = typed(desk, "The deposit was $900.")
    assert draft.state is State.IN_REVIEW
    assert drafts.confirm_claim(desk.ws, desk.id, "The deposit was $900.").guard is Verdict.PASS

    letter = desk.draft.letter
    draft = drafts.edit(
        desk.ws, desk.id, replace(letter, body=letter.body.replace("June 2", "May 9"))
    )
    false = next(claim.sentence for claim in draft.claims if claim.verdict is Verdict.FAIL)
    with pytest.raises(RefusedError, match="cannot be confirmed"):
        drafts.confirm_claim(desk.ws, desk.id, false)
    assert drafts.claim_to_question(desk.ws, desk.id, false).state is State.NEEDS_FACT
    assert [question.kind for question in open_questions(desk.ws)] == ["failed_claim"]


def test_an_answer_withdraws_even_an_approved_draft(desk):
    desk.approve()
    reply = desk.mailbox.received(
        "06-15 09:50", "The signed lease is attached.", reply=desk.asked, files={"lease.txt": "x"}
    )
    desk.mailbox.sync()
    assert (desk.draft.state, desk.draft.approval) == (State.WITHDRAWN, Approval.PENDING)
    assert desk.draft.answered_by == id_of(reply)
    with pytest.raises(RefusedError, match="was withdrawn"):
        desk.approve()


def test_a_rerun_keeps_an_edit_even_through_closing_and_reopening(desk):
    body = typed(desk, "Hello again.").letter.body
    undo = changes.correct(desk.ws, desk.draft.items, Change(Action.DONE))
    desk.wait(1)
    assert desk.draft.state is State.WITHDRAWN
    changes.undo(desk.ws, undo)
    desk.wait(7)
    assert [(d.live, d.letter.body) for d in drafts.all_drafts(desk.ws)] == [(True, body)]


@pytest.mark.parametrize(("put_away", "later"), [(drafts.decline, [2]), (drafts.abandon, [])])
def test_what_was_put_away_is_never_revived(desk, put_away, later):
    put_away(desk.ws, desk.id)
    desk.wait(8)
    assert not drafts.to_review(desk.ws)
    desk.send("Priya, any update on the lease?")
    desk.wait(8)
    assert [draft.number for draft in drafts.to_review(desk.ws)] == later


def test_a_quiet_run_leaves_no_event(desk):
    before = events.about(desk.ws.record, f"draft:{desk.id}")
    assert [(event.old, event.new) for event in before] == [("", "NEW"), ("NEW", "DRAFT_READY")]
    desk.wait(8)
    assert events.about(desk.ws.record, f"draft:{desk.id}") == before


@pytest.mark.parametrize("who", ["priya@northwind.example", "@northwind.example", "*"])
def test_track_and_never_chase(desk, who):
    desk.ws.change_settings(never_chase=(who,))
    desk.mailbox.sync()
    assert desk.draft.state is State.WITHDRAWN
    assert "never chase" in desk.draft.ending


@pytest.mark.parametrize(
    ("module", "name", "found", "said"),
    [
        (stage, "unaccounted", ["lost@mail.example"], "lost@mail.example"),
        (schedule, "blind_spots", None, "Sent is not kept offline."),
    ],
)
def test_unread_mail_stops_drafting_and_approval(desk, monkeypatch, module, name, found, said):
    monkeypatch.setattr(module, name, lambda ws: found or {desk.draft.letter.account: said})
    desk.mailbox.sent("06-02", "Kim, could you send the survey?", to="kim@lo.example")
    assert said in " ".join(desk.mailbox.sync().notes)
    assert len(drafts.all_drafts(desk.ws)) == 1
    with pytest.raises(RefusedError, match=said):
        desk.approve()


def test_a_conflict_about_its_sum_holds_a_draft_until_it_is_answered(mailbox, workspace):
    files = {"invoice-9.csv": "item,amount\nTotal,1540.00\n"}
    mailbox.received("06-10", "Robin, please pay the total of $1,450.00 by June 30.", files=files)
    mailbox.sync()
    assert "Review" in drafts.all_drafts(workspace)[0].held
    answer(workspace, open_questions(workspace)[0].id, "both")
    mailbox.sync()
    assert not drafts.all_drafts(workspace)[0].held


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"to": ME, "headers": {"Delivered-To": "studio@valeworks.example"}}, ALIAS),
        ({"to": ALIAS, "cc": ME}, ALIAS),
        ({"to": "Kim <kim@northwind.example>", "cc": ALIAS}, ALIAS),
    ],
)
def test_from_goes_by_delivered_to_then_to_then_cc(mailbox, workspace, headers, expected):
    mailbox.received("06-10", "Robin, could you send the price list?", **headers)
    mailbox.sync()
    assert str(drafts.all_drafts(workspace)[0].letter.sender) == expected


def test_an_ambiguous_from_is_asked_about_and_then_used(mailbox, workspace):
    mailbox.received("06-10", "Robin, could you send the price list?", to=f"{ME}, {ALIAS}")
    mailbox.sync()
    assert not drafts.all_drafts(workspace)
    answer(workspace, open_questions(workspace)[0].id, "studio@valeworks.example")
    mailbox.sync()
    assert str(drafts.all_drafts(workspace)[0].letter.sender) == ALIAS


def test_a_draft_that_is_asked_for_need_not_wait_and_needs_no_mail(mailbox, workspace):
    mailbox.sent("06-12", "Priya, could you send the floor plan?")
    mailbox.sync()
    changes.add_item(workspace, Kind.WAITING_ON, Address("Kim", "kim@lo.example"), "the keys", None)
    for plan in schedule.schedule(workspace):
        assert drafts.draft_now(workspace, plan.item.id) == drafts.draft_now(
            workspace, plan.item.id
        )
    mailbox.sync()
    subjects = sorted(draft.letter.subject for draft in drafts.to_review(workspace))
    assert subjects == ["Re: Project", "The keys"]
