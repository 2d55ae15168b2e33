"""A person: one from the mail, or a name or address as typed."""

from collections.abc import Callable
from email.utils import parseaddr
from functools import partial

from PySide6.QtWidgets import QWidget

from parsers.mail import Address
from ui.window.asking.picker import Option, Picker, matching
from ui.window.rows.row import Line
from ui.window.session import Session


def known_people(session: Session) -> list[Address]:
    return [Address(p.name, p.addresses[0] if p.addresses else "") for p in session.now.people]


def typed_person(text: str, known: list[Address]) -> Address:
    """A given name is enough, if only one person has it."""
    text = " ".join(text.split())
    if "@" in text:
        name, address = parseaddr(text)
        typed = Address(name, address.lower())
        return next((person for person in known if person.address == typed.address), typed)
    wanted = f"{text.casefold()} "
    found = [person for person in known if f"{person.name.casefold()} ".startswith(wanted)]
    return found[0] if len(found) == 1 else Address(text)


def pick_person(
    session: Session, over: QWidget, title: str, then: Callable[[Address], object]
) -> Picker:
    known = known_people(session)
    everyone = [Option(Line(p.label, p.address, icon="user"), partial(then, p)) for p in known]

    def options(typed: str) -> list[Option]:
        person = typed_person(typed, known)
        new = [Option(Line(person.label, "someone new", icon="user-plus"), partial(then, person))]
        return matching(everyone, typed) + (new if person.label and person not in known else [])

    return Picker(over, title, "A name or an address", options)
