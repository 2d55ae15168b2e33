"""What stands above and below the letter: how the draft is getting on, and what it still needs."""

from functools import partial
from pathlib import Path

from app.clock import Clock
from app.queue.changes import ended
from app.values.drafts import APP, Approval, Blank, Draft, Handoff, State
from app.watch.staleness import waited_too_long
from ui.window import outside, wording
from ui.window.drafts.changing import Changing, unattached
from ui.window.look.layouts import Flow, Part, column
from ui.window.look.theme import GAP, TIGHT, Type
from ui.window.look.widgets import Banner, Button, Label, Look


def above(draft: Draft, handoff: Handoff | None, clock: Clock) -> list[Part]:
    if not draft.live:
        return [
            Banner(
                ended(draft),
                "good" if draft.state is State.HUMAN_SENT or draft.answered_by else "accent",
            )
        ]
    if draft.approval is Approval.APPROVED:
        step = handoff.next_step if handoff else "It has not shown up in Sent yet."
        folders = {Path(file).parent for file in handoff.files} if handoff else set()
        show = [
            Button("Show the files", partial(outside.show_folder, folder)) for folder in folders
        ]
        return [Banner(f"Approved, and not sent yet. {step}", "accent", *show)]
    notes = [draft.held, *draft.notes]
    if draft.author != APP:
        notes.append(f"{draft.author} wrote this draft.")
    if waited_too_long(draft, clock):
        notes.append(f"This draft has waited {wording.age(clock.days_since(draft.created_at))}.")
    return [Banner(note) for note in notes if note]


def below(draft: Draft, changing: Changing) -> list[Part]:
    if not draft.live:
        return []
    parts = [_blank(blank, changing) for blank in draft.blanks if blank.marker in draft.letter.body]
    if files := unattached(draft):
        offers = (Button(file.name, partial(changing.attach, file), icon="plus") for file in files)
        parts.append(
            column(
                Label("Files from the mail that you could attach", Type.CAPTION, "muted"),
                Flow(*offers),
                gap=GAP - 2,
            )
        )
    return parts


def _blank(blank: Blank, changing: Changing) -> Part:
    who = (
        "Only you can answer this."
        if blank.who == "you"
        else f"{wording.capital(blank.who)} can answer this."
    )
    choices = [Button(value, partial(changing.fill, blank, value)) for value in blank.suggestions]
    other = Button(
        "Another day…" if blank.takes_date and choices else "Fill in…",
        partial(changing.ask_for, blank),
        Look.QUIET if choices else Look.PLAIN,
    )
    return column(
        Label(f"Needed: {blank.name}", Type.STRONG, "accent"),
        Label(f"{who} {blank.searched}", Type.SMALL, "muted"),
        2,
        Flow(*choices, other),
        gap=TIGHT - 1,
    )
