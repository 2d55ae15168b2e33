"""What can be done with the selected loose ends."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.corrections import changes
from app.preferences import choose_entry
from app.values.drafts import Approval
from app.values.items import Action, Change, Item, Kind, Status
from app.wording import count
from parsers.mail import Address
from ui.window import exporting, outside, wording
from ui.window.asking.day import pick_day
from ui.window.asking.person import pick_person
from ui.window.asking.picker import Option, pick
from ui.window.look.sheets import ask_text
from ui.window.rows.row import Line
from ui.window.session import Session
from ui.window.verbs import Offers, Verb

DRAFTS = {
    Kind.WAITING_ON: "Draft a nudge",
    Kind.ASKED_OF_ME: "Draft a reply",
    Kind.COMMITMENT: "Draft an update",
    Kind.DISPUTE: "Draft the appeal",
}


@dataclass(frozen=True, slots=True)
class Suggestion:
    """The decision that a row most likely needs. Return takes it."""

    title: str
    take: Callable[[], object]
    verb: Verb | None = None


class Triage:
    def __init__(self, session: Session, over: QWidget, items: list[Item]) -> None:
        self._session, self._over, self._items = session, over, items
        self._item = items[0]

    def offers(self) -> Offers:
        items = self._items
        if any(item.status is not Status.OPEN for item in items):
            offers: Offers = {Verb.REOPEN: partial(self._correct, "Reopened", Action.REOPEN)}
        else:
            offers = self._while_open()
        if len(items) == 1:
            offers |= self._for_one(self._item)
        return offers

    def suggestion(self) -> Suggestion | None:
        item, now, offers = self._item, self._session.now, self.offers()
        if len(self._items) > 1 or item.status is not Status.OPEN or item.kind is Kind.DECISION:
            return None
        if item.maybe or item.gone_quiet:
            return Suggestion("Keep", offers[Verb.KEEP], Verb.KEEP)
        if draft := now.draft_for(item):
            title = "Finish sending" if draft.approval is Approval.APPROVED else "Review the draft"
            return Suggestion(title, self._follow_up)
        if question := now.question_about(item):
            return Suggestion(
                "Answer the question", partial(self._session.go, "review", question.id)
            )
        if Verb.FOLLOW_UP in offers and item.kind is not Kind.COMMITMENT:
            return Suggestion(DRAFTS[item.kind], self._follow_up)
        return Suggestion("Mark as done", offers[Verb.DONE], Verb.DONE)

    def _while_open(self) -> Offers:
        offers: Offers = {Verb.DISMISS: partial(self._correct, "Not a loose end", Action.DISMISS)}
        if all(item.kind is Kind.DECISION for item in self._items):
            return offers
        offers |= {
            Verb.DONE: partial(self._correct, "Done", Action.DONE),
            Verb.KEEP: partial(self._correct, "Kept", Action.KEEP),
            Verb.SNOOZE: self._snooze,
            Verb.SET_DUE: self._set_due,
            Verb.SET_PERSON: self._set_person,
            Verb.MERGE: self._merge,
        }
        if any(item.snoozed_until for item in self._items):
            offers[Verb.WAKE] = partial(self._correct, "Back on the list", Action.SNOOZE)
        return offers

    def _for_one(self, item: Item) -> Offers:
        session, ws, address = self._session, self._session.ws, item.counterpart.address
        offers: Offers = {Verb.NOTE: self._note}
        live = item.status is Status.OPEN and item.kind is not Kind.DECISION
        if session.now.draft_for(item) or (live and item.message_id and not item.no_draft):
            offers[Verb.FOLLOW_UP] = self._follow_up
        if item.message_id:
            offers[Verb.OPEN_ORIGINAL] = partial(outside.open_original, session, item.message_id)
        if address:
            offers[Verb.OPEN_PERSON] = partial(session.go, "people", address)
            offers[Verb.MUTE_SENDER] = partial(mute_sender, session, address)
            if item.kind is Kind.WAITING_ON and address not in ws.settings.never_chase:
                offers[Verb.NEVER_CHASE] = self._never_chase
        if item.folders:
            offers[Verb.MUTE_FOLDER] = self._mute_folder
        if item.kind is Kind.DISPUTE and item.message_id:
            offers[Verb.CASE_FILE] = self._add_case_file
            offers[Verb.EXPORT_CASE] = partial(exporting.export_case, session, self._over, item)
        return offers

    def _correct(
        self,
        said: str,
        action: Action,
        day: date | None = None,
        person: Address | None = None,
        into: str | None = None,
    ) -> None:
        items = self._items
        what = items[0].description if len(items) == 1 else count(len(items), "loose end")
        ids = [item.id for item in items]
        do = partial(changes.correct, self._session.ws, ids, Change(action, day, person, into))
        self._session.correct(f"{said}: {what}", do)

    def _snooze(self) -> None:
        today = self._session.ws.clock.today()

        def until(day: date) -> None:
            self._correct(f"Snoozed until {wording.short_day(day, today)}", Action.SNOOZE, day)

        pick_day(self._over, "Snooze until", today, until, future=True)

    def _set_due(self) -> None:
        today = self._session.ws.clock.today()

        def due(day: date) -> None:
            self._correct(f"Due {wording.short_day(day, today)}", Action.SET_DUE, day)

        undated = Option(
            Line("No date", icon="calendar-x"), partial(self._correct, "No date", Action.SET_DUE)
        )
        pick_day(self._over, "Due on", today, due, undated)

    def _set_person(self) -> None:
        def set_to(person: Address) -> None:
            self._correct(f"Now with {person.label}", Action.SET_PERSON, person=person)

        pick_person(self._session, self._over, "Who is it with?", set_to)

    def _merge(self) -> None:
        def into(other: Item) -> None:
            self._correct("Merged", Action.MERGE, into=other.id)

        item = self._item
        if len(self._items) > 1:
            into(min(self._items, key=lambda each: each.opened_at))
            return
        others = [
            each
            for each in self._session.now.items
            if each.status is Status.OPEN and each.id != item.id
        ]
        others.sort(key=lambda each: each.counterpart.address != item.counterpart.address)
        options = [
            Option(Line(each.description, each.counterpart.label), partial(into, each))
            for each in others
        ]
        pick(self._over, "Merge it into", options)

    def _note(self) -> None:
        def save(text: str) -> None:
            do = partial(changes.add_note, self._session.ws, text, item_id=self._item.id)
            self._session.correct("Note added", do)

        ask_text(self._over, Verb.NOTE.title, self._item.description, "Save", save)

    def _follow_up(self) -> None:
        from app.queue.drafts import draft_now

        session, item_id = self._session, self._item.id

        def show(draft_id: str) -> None:
            session.refresh()
            session.go("drafts", draft_id)

        if draft := session.now.draft_for(self._item):
            session.go("drafts", draft.id)
        else:
            session.background(lambda ws: draft_now(ws, item_id).id, show)

    def _never_chase(self) -> None:
        ws, person = self._session.ws, self._item.counterpart
        list_them = partial(choose_entry, ws, "never_chase", person.address)
        self._session.act(
            f"{person.label} will not be chased",
            lambda: list_them(listed=True),
            lambda _: list_them(listed=False),
        )

    def _mute_folder(self) -> None:
        def option(folder: str) -> Option:
            name = folder.rpartition("/")[2]
            do = partial(changes.mute_folder, self._session.ws, folder)
            return Option(
                Line(name, icon="folder"),
                partial(self._session.correct, f"No more rows from {name}", do),
            )

        pick(self._over, "Make no rows from", [option(folder) for folder in self._item.folders])

    def _add_case_file(self) -> None:
        from app.disputes import cases

        session, item_id = self._session, self._item.id

        def add(path: Path) -> None:
            session.act(
                f"Added {path.name}",
                partial(cases.add_file, session.ws, item_id, path),
                lambda added: cases.remove_file(session.ws, item_id, added.sha256),
            )

        outside.choose_file(self._over, Verb.CASE_FILE.title, add)


def mute_sender(session: Session, address: str) -> None:
    session.correct(
        f"No more rows from {address}", partial(changes.mute_sender, session.ws, address)
    )
