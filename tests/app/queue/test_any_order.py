"""Whatever the person, the mail and the clock do, in any order, the queue's rules hold."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest

from app.check.hold import verify
from app.corrections import changes
from app.errors import RefusedError
from app.queue import approval, drafts, handoff
from app.store import events
from app.values.drafts import BLANK, Approval, State, Tone, Variant
from app.values.items import Action, Change
from app.values.receipts import Actor

STEPS = 50


def moves(desk, draft, dice):
    ws, letter = desk.ws, draft.letter
    edited = replace(letter, body=f"Hello again.\n\n{letter.body}")

    def correct(action):
        changes.correct(ws, draft.items, Change(action))

    def approve():
        approval.approve(ws, draft.id, letter.digest)

    def send():
        handoff.prepare(ws, draft.id)
        parent = desk.asked if draft.parent_id.startswith("m1@") else None
        at = f"{ws.clock.now():%m-%d %H:%M}"
        desk.mailbox.sent(
            at, letter.text, to=str(letter.to[0]), **({"reply": parent} if parent else {})
        )

    return [
        approve,
        approve,
        approve,
        send,
        send,
        lambda: drafts.edit(ws, draft.id, edited),
        lambda: drafts.fill_blank(ws, draft.id, "new date", "friday"),
        lambda: drafts.set_tone(ws, draft.id, dice.choice(list(Tone))),
        lambda: drafts.set_variant(ws, draft.id, dice.choice(list(Variant))),
        lambda: dice.choice([drafts.decline, drafts.abandon, drafts.mark_sent])(ws, draft.id),
        lambda: drafts.restore(ws, draft.id),
        lambda: drafts.draft_now(ws, draft.items[0]),
        lambda: correct(Action.DONE),
        lambda: correct(Action.REOPEN),
    ]


def check_run(before, after):
    for old in before:
        new = after[old.id]
        assert new.approved_digest in ("", old.approved_digest)
        if old.edited:
            assert new.letter == old.letter
        if old.state in (State.REJECTED, State.ABANDONED, State.HUMAN_SENT):
            assert new.state is old.state
        if new.state is State.HUMAN_SENT and old.state is not State.HUMAN_SENT:
            assert new.sent_message_id


def check_queue(ws):
    verify(ws)
    everything = drafts.all_drafts(ws)
    rows = [row for draft in everything if draft.live for row in draft.items]
    sends = [draft.sent_message_id for draft in everything if draft.sent_message_id]
    assert len(rows) == len(set(rows))
    assert len(sends) == len(set(sends))
    for draft in everything:
        log = events.about(ws.record, f"draft:{draft.id}")
        states = [event for event in log if event.new in State]
        assert all(one.new == then.old for one, then in pairwise(states))
        assert states[-1].new == draft.state
        assert all(event.reason for event in log)
        decisions = (Approval.APPROVED, State.REJECTED, State.ABANDONED)
        assert all(event.actor is Actor.PERSON for event in log if event.new in decisions)
        if draft.approval is Approval.APPROVED:
            assert draft.approved_digest == draft.letter.digest
            assert not BLANK.search(draft.letter.body)
        assert not draft.handoff_folder or (draft.live and draft.approved_digest)
    kept = {str(folder) for folder in ws.home.glob("handoff/*")}
    assert kept == {draft.handoff_folder for draft in everything} - {""}


@pytest.mark.parametrize("seed", range(3))
def test_the_rules_hold(desk, seed):
    dice, ws = random.Random(seed), desk.ws
    desk.mailbox.sent("06-03", "Kim, I'll send the deck by Friday.", to="Kim Lo <kim@lo.example>")
    desk.mailbox.sync()
    for _ in range(STEPS):
        before = drafts.all_drafts(ws)
        if dice.random() < 0.25:
            desk.wait(dice.choice([0, 0, 1, 8]))
            check_run(before, {draft.id: draft for draft in drafts.all_drafts(ws)})
        else:
            draft = dice.choice([*before, *(3 * [draft for draft in before if draft.live])])
            with suppress(RefusedError):
                dice.choice(moves(desk, draft, dice))()
        check_queue(ws)
