"""Shared and assistants' addresses, whose mail is a queue apart from the person's own lists."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from app.door import intake
from app.door.managed import remove_mailbox, save_mailbox
from app.store import messages
from app.values.door import IntakeEntry
from app.values.drafts import State
from app.values.settings import ManagedMailbox
from app.workspace import Workspace
from parsers.mail import Envelope
from ui.window import outside
from ui.window.forms.editor import Editor
from ui.window.forms.groups import card, group, line, line_button, remark
from ui.window.forms.inputs import text_field
from ui.window.look.layouts import Page, Part
from ui.window.look.plain import one_line
from ui.window.look.sheets import Sheet, tell
from ui.window.look.theme import em
from ui.window.look.widgets import Button
from ui.window.session import Session
from ui.window.wording import day_of, dotted

STATES = {
    State.NEW: "new",
    State.DRAFT_READY: "drafted",
    State.NEEDS_FACT: "needing a fact",
    State.OUT_OF_SCOPE: "out of scope",
    State.HUMAN_SENT: "answered",
}
ENTRIES_SHOWN = 50
BLANK = ManagedMailbox("", "", (), ())


def intake_counts(ws: Workspace) -> dict[str, str]:
    """By address, how its queue stands."""
    entries = intake.queue(ws) if ws.settings.managed else []
    tally = Counter((entry.mailbox, entry.state) for entry in entries)
    return {
        address: ", ".join(
            f"{tally[address, state]} {name}"
            for state, name in STATES.items()
            if tally[address, state]
        )
        for address, _ in tally
    }


def managed_group(
    session: Session, over: QWidget, managed: Sequence[ManagedMailbox], queues: Mapping[str, str]
) -> Part:
    lines = [
        line(
            mailbox.address,
            dotted(mailbox.purpose, queues.get(mailbox.address, "")),
            line_button("Queue", mailbox.address, partial(show_queue, session, over, mailbox)),
            line_button("Edit", mailbox.address, partial(edit_mailbox, session, over, mailbox)),
            icon="robot" if mailbox.assistant else "users",
        )
        for mailbox in managed
    ]
    return group(
        "Managed mailboxes",
        "A shared or an assistant’s address. Its mail is a queue, kept apart from your lists.",
        *(lines or [remark("None.")]),
        controls=[Button("Add a mailbox…", partial(edit_mailbox, session, over, BLANK))],
    )


def show_queue(session: Session, over: QWidget, mailbox: ManagedMailbox) -> Sheet:
    entries = [entry for entry in intake.queue(session.ws) if entry.mailbox == mailbox.address]
    lines = [_entry_line(session.ws, entry) for entry in entries[:ENTRIES_SHOWN]]
    page = Page(margins=0)
    page.setAccessibleName("The queue")
    page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    page.setFixedHeight(min(em(4.4) * max(len(lines), 1), over.window().height() - em(18)))
    page.fill(card(lines or [remark("Nothing has arrived yet.")]))
    return tell(over, mailbox.address, "The newest mail. Its replies wait in Drafts.", page)


def _entry_line(ws: Workspace, entry: IntakeEntry) -> Part:
    message = messages.get(ws.index, entry.message_id)
    envelope = message.envelope if message else Envelope()
    state = STATES.get(entry.state, "closed").capitalize()
    return line(
        one_line(dotted(envelope.sender.label, envelope.subject)),
        dotted(state, day_of(entry.received, ws.clock), entry.reason),
        icon="warning" if entry.unknown_sender else "envelope-simple",
        tone="warning" if entry.unknown_sender else "muted",
    )


def edit_mailbox(session: Session, over: QWidget, before: ManagedMailbox) -> Editor:
    ws = session.ws
    address = text_field(before.address, "desk@example.com")
    purpose = text_field(before.purpose, "Bookings for the studio")
    senders = text_field(", ".join(before.allowed_senders), "pat@example.com, @example.org")
    froms = text_field(", ".join(before.allowed_from), "The address above")
    assistant = QCheckBox("This is an AI assistant’s address")
    assistant.setChecked(before.assistant)
    sign_off = text_field(before.sign_off_file)
    browse = Button(
        "Choose…",
        lambda: outside.choose_file(
            over, "Sign-off file", lambda path: sign_off.setText(str(path))
        ),
    )
    for widget in (sign_off, browse):
        widget.setEnabled(before.assistant)
        assistant.toggled.connect(widget.setEnabled)

    def save() -> None:
        mailbox = ManagedMailbox(
            address.text(),
            purpose.text(),
            _entries(senders.text()),
            _entries(froms.text() or address.text()),
            assistant.isChecked(),
            sign_off.text().strip() if assistant.isChecked() else "",
        )
        with ws.record.atomic():
            if before.address:
                remove_mailbox(ws, before.address)
            save_mailbox(ws, mailbox)
        session.refresh()
        session.sync()

    def remove() -> None:
        session.act(
            f"{before.address} is no longer managed",
            partial(remove_mailbox, ws, before.address),
            lambda _: save_mailbox(ws, before),
        )
        session.sync()

    editor = Editor(over, "Managed mailbox", "Save", save)
    editor.add_field("address", "Address", "", address)
    editor.add_field("purpose", "Purpose", "", purpose)
    editor.add_field("allowed_senders", "Allowed senders", "Others get no reply.", senders)
    editor.add_field("allowed_from", "Allowed From addresses", "", froms)
    editor.add_field("assistant", assistant.text(), "", assistant, titled=False)
    ends = "Each draft ends with its text, which must say that an AI assistant wrote it."
    editor.add_field("sign_off_file", "Sign-off file", ends, sign_off, browse)
    if before.address:
        editor.add_way_out("Stop managing it", remove)
    editor.open()
    return editor


def _entries(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s,;]+", text))
