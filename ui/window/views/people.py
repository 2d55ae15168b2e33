"""A page for each person."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.people import pages
from app.people.brief import answer_time, brief
from app.people.pages import Person, PersonPage
from ui.window import exporting, outside, wording
from ui.window.asking.picker import Option, pick
from ui.window.asking.quick_add import QuickAdd
from ui.window.detail.item_summary import fact, note_fact
from ui.window.detail.pane import with_more
from ui.window.look.avatar import Avatar
from ui.window.look.layouts import Flow, column
from ui.window.look.theme import GAP, PAD, TIGHT, Type
from ui.window.look.widgets import Button, Elided, EmptyState, Label, Look
from ui.window.rows.items import both_ways, item_rows
from ui.window.rows.row import Line, Row, group
from ui.window.rows.row_list import RowList
from ui.window.session import Session
from ui.window.verbs import Offers, Verb, buttons
from ui.window.view import Header
from ui.window.views.list_view import ListView


class PeopleView(ListView):
    def __init__(self, session: Session) -> None:
        find = Button("Find", self._find, Look.QUIET, icon="magnifying-glass", key=Verb.FILTER.key)
        super().__init__(session, Header("People", "", find))
        self.theirs = RowList("Loose ends with this person", many=False, inset=PAD)
        self.theirs.selects_only_with_focus = True
        self.theirs.entered_row.connect(lambda chosen: session.go_to_item(chosen.value))
        self._visitor = ""

    def refresh(self) -> None:
        people = self.session.now.people
        if self._visitor and not any(self._visitor in (p.key, *p.addresses) for p in people):
            people = [*people, self._page(self._visitor).person]
        busy = [Row(p.key, p, self._line) for p in people if p.i_owe or p.they_owe]
        others = [Row(p.key, p, self._line) for p in people if not (p.i_owe or p.they_owe)]
        self.header.subtitle.setText("Everyone you write to, and how things stand")
        self.show_rows(
            [*group("With loose ends", busy), *group("Nothing open", others)], _empty_state
        )

    def reveal(self, target: str) -> None:
        key = pages.keys_of_person(self.session.ws, target)[0]
        if target and not self.list.go_to(key):
            self._visitor = key
            self.refresh()
            self.list.go_to(key)

    def offers(self) -> Offers:
        return super().offers() | {Verb.FILTER: self._find}

    def present(self) -> Offers:
        people = self.selected(Person)
        if len(people) > 1:
            offers: Offers = {Verb.MERGE: partial(self._merge, [person.key for person in people])}
            title = Label(f"{len(people)} people selected", Type.HEADING)
            self.pane.present(
                title,
                Label("Merge them if they are one person.", tone="muted"),
                Flow(*buttons(offers, Verb.MERGE)),
            )
            return offers
        if not people:
            return super().present()
        page = self._page(people[0].key)
        offers = self._offers_for(page.person)
        self._show_page(page, offers)
        return offers

    def enter(self, chosen: Row) -> None:
        if self.theirs.rows:
            self.theirs.setFocus()

    def _page(self, key: str) -> PersonPage:
        return pages.page(self.session.ws, key, self.session.now.items)

    def _show_page(self, page: PersonPage, offers: Offers) -> None:
        person, session = page.person, self.session
        facts = [fact("at", address) for address in person.addresses]
        if person.last_contact:
            day = wording.day_of(person.last_contact, session.ws.clock)
            facts.append(fact("envelope-simple", f"Last contact {day}"))
        if usually := answer_time(page):
            facts.append(fact("clock", usually))
        rows = [
            *group("You owe", item_rows(session, page.i_owe)),
            *group("You are waiting for", item_rows(session, page.they_owe)),
            *group("Decided", item_rows(session, page.decisions)),
        ]
        self.theirs.set_rows(rows, keep_place=self.theirs.hasFocus())
        self.pane.present(
            with_more(
                offers,
                Avatar(person.name, 2.8),
                Elided(person.name, Type.HEADING),
            ),
            TIGHT,
            column(*facts, *(note_fact(session, note) for note in page.notes), gap=TIGHT),
            GAP // 2,
            Flow(
                *buttons(offers, Verb.BRIEF, look=Look.PRIMARY),
                *buttons(offers, Verb.NOTE),
            ),
            lower=self.theirs if rows else None,
        )

    def _offers_for(self, person: Person) -> Offers:
        offers: Offers = {
            Verb.BRIEF: partial(self._copy_brief, person),
            Verb.NOTE: partial(QuickAdd, self.session, self, "Note", person.key),
            Verb.MERGE: partial(self._choose_other, person),
        }
        if person.addresses:
            offers[Verb.EXPORT_PERSON] = partial(
                exporting.export_packet, self.session, self, person
            )
            offers[Verb.THEIR_MAIL] = partial(
                self.session.go, "search", f"from:{person.addresses[0]} "
            )
        if len(pages.keys_of_person(self.session.ws, person.key)) > 1:
            offers[Verb.SPLIT] = partial(self._split, person)
        return offers

    def _line(self, person: Person) -> Line:
        last = (
            wording.day_of(person.last_contact, self.session.ws.clock)
            if person.last_contact
            else ""
        )
        return Line(
            person.name,
            both_ways(person.i_owe, person.they_owe) or person.key,
            last,
            person=person.name,
        )

    def _find(self) -> None:
        options = [
            Option(Line(p.name, p.key, icon="user"), partial(self.reveal, p.key))
            for p in self.session.now.people
        ]
        pick(self, "Go to", options, "A name or an address")

    def _copy_brief(self, person: Person) -> None:
        outside.copy(brief(self.session.ws, person.key))
        self.session.toast(f"Copied a brief on {person.name}")

    def _choose_other(self, person: Person) -> None:
        options = [
            Option(
                Line(other.name, other.key, icon="user"),
                partial(self._merge, [person.key, other.key]),
            )
            for other in sorted(
                self.session.now.people, key=lambda other: other.name != person.name
            )
            if other.key != person.key
        ]
        pick(self, f"Who is the same person as {person.name}?", options, "A name or an address")

    def _merge(self, keys: list[str]) -> None:
        ws = self.session.ws
        self.session.act("Merged", partial(pages.merge, ws, keys), partial(pages.regroup, ws))
        self.reveal(keys[0])

    def _split(self, person: Person) -> None:
        ws = self.session.ws

        def split(key: str) -> None:
            self.session.act(
                f"Split off {key}", partial(pages.split, ws, key), partial(pages.regroup, ws)
            )

        keys = pages.keys_of_person(ws, person.key)
        pick(
            self,
            "Which is someone else?",
            [Option(Line(key, icon="at"), partial(split, key)) for key in keys],
        )


def _empty_state() -> QWidget:
    return EmptyState("users", "Nobody yet", "People appear here once your mail has been read.")
