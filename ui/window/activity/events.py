"""The record of every change, and its check."""

from collections.abc import Iterable
from functools import partial

from app.check.hold import verify
from app.queue.drafts import all_drafts
from app.store import events
from app.values.receipts import Actor, Event
from app.wording import capital
from app.workspace import Workspace
from ui.window import wording
from ui.window.forms.groups import group, line, remark
from ui.window.forms.tabs import LongTab
from ui.window.look.layouts import Part
from ui.window.look.theme import Type
from ui.window.look.widgets import Button, Label

ACTORS = {
    Actor.PERSON: ("You", "user"),
    Actor.APP: ("Loose Ends", "gear-six"),
    Actor.ASSISTANT: ("An assistant", "robot"),
}
SUBJECTS = {"item": "Loose end", "door": "Assistant’s call", "mailbox": "Managed mailbox"}
STATES = {
    "NEW": "written",
    "IN_REVIEW": "being checked",
    "DRAFT_READY": "ready",
    "NEEDS_FACT": "needs a fact",
    "HUMAN_SENT": "sent by you",
    "set_due": "due date set",
    "set_person": "person changed",
    "snooze": "snoozed",
    "keep": "kept",
    "reopen": "reopened",
    "merge": "merged",
}


class Events(LongTab[Event]):
    def latest(self, ws: Workspace, limit: int) -> list[Event]:
        return events.latest(ws.record, limit)

    def build(self, found: list[Event]) -> Iterable[Part]:
        yield group(
            "The record",
            "Every change, and who made it. Each entry is chained to the one before, so one that is"
            " edited or removed shows, and opens a hold.",
            *(
                map(partial(self._line, self._names()), found)
                if found
                else [remark("Nothing yet.")]
            ),
            controls=[Button("Check now", self._check)],
        )
        yield from self.more(found)

    def _names(self) -> dict[str, str]:
        """What each subject is about, for as long as its mail is there to say."""
        drafts = {f"draft:{d.id}": d.letter.subject for d in all_drafts(self.session.ws)}
        return drafts | {f"item:{item.id}": item.description for item in self.session.now.items}

    def _line(self, names: dict[str, str], event: Event) -> Part:
        who, icon = ACTORS[event.actor]
        kind, _, rest = event.subject.partition(":")
        state = STATES.get(event.new) or event.new.replace("_", " ").lower()
        name = names.get(event.subject, rest if kind == "door" else "")
        when = capital(wording.day_and_time(event.at, self.session.ws.clock))
        return line(
            f"{SUBJECTS.get(kind) or kind.replace('_', ' ').capitalize()}: {state}",
            wording.dotted(who, name, event.reason.replace("_", " ")),
            Label(when, Type.SMALL, "muted", wrap=False),
            icon=icon,
        )

    def _check(self) -> None:
        def failed(error: BaseException) -> None:
            self.session.refresh()
            self.session.failed.emit(error)

        whole = "The record is whole, and every approval is yours"
        self.session.background(verify, lambda _: self.session.toast(whole), failed)
