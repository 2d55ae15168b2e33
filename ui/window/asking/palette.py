"""Every command on offer, and any person or loose end, by a few letters."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.values.items import Status
from ui.window.asking.picker import Option, Picker, matching
from ui.window.look.widgets import key_name
from ui.window.rows.row import Line
from ui.window.session import Session
from ui.window.verbs import STANDARD, Menu, Offers, Verb

UNLISTED = (Verb.PALETTE, Verb.NEXT, Verb.PREVIOUS, *STANDARD)
MENUS = (Menu.DRAFT, Menu.ROW, Menu.VIEW, Menu.GO, Menu.FILE, Menu.EDIT, Menu.HELP)
FOUND_SHOWN = 8


def open_palette(session: Session, over: QWidget, offers: Offers) -> Picker:
    verbs = [verb for menu in MENUS for verb in Verb if verb.menu is menu and verb in offers]
    commands = [
        Option(
            Line(
                verb.title,
                "go to" if verb.menu is Menu.GO else "",
                key_name(verb.key),
                icon=verb.icon,
            ),
            offers[verb],
        )
        for verb in verbs
        if verb not in UNLISTED
    ]
    things: list[Option] = []

    def options(typed: str) -> list[Option]:
        if not typed.strip():
            return commands
        if not things:
            things.extend(_things(session))
        search = Line(f"Search all mail for “{typed}”", icon=Verb.SEARCH.icon)
        found = matching(things, typed)[:FOUND_SHOWN]
        return [
            *matching(commands, typed),
            *found,
            Option(search, partial(session.go, "search", typed)),
        ]

    return Picker(over, "Commands", "A command, a person or a loose end", options)


def _things(session: Session) -> list[Option]:
    people = [
        Option(
            Line(person.name, person.key, icon="user"), partial(session.go, "people", person.key)
        )
        for person in session.now.people
    ]
    return people + [
        Option(
            Line(item.description, item.counterpart.label, icon="circle"),
            partial(session.go_to_item, item),
        )
        for item in session.now.items
        if item.status is Status.OPEN
    ]
