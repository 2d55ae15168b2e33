"""A person's page as plain text, to read before a call."""

from app.people.pages import PersonPage, page
from app.status import unread_mail
from app.values.items import Item
from app.wording import spoken
from app.workspace import Workspace


def brief(ws: Workspace, key: str) -> str:
    found = page(ws, key)
    person = found.person

    def row(item: Item) -> str:
        started = ws.clock.local(item.opened_at).date()
        when = f"due {spoken(item.due)}" if item.due else spoken(started)
        repeats = not item.quote or item.quote in item.description
        return f"- {item.description} ({when})" + ("" if repeats else f"\n  “{item.quote}”")

    heading = [person.name, ", ".join(a for a in person.addresses if a != person.name)]
    if person.last_contact:
        heading.append(f"Last contact: {spoken(ws.clock.local(person.last_contact).date())}")
    sections = {
        "You owe": [row(item) for item in found.i_owe],
        "You are waiting for": [row(item) for item in found.they_owe],
        "Decided": [row(item) for item in found.decisions],
        "Notes": [f"- {spoken(note.day)}: {note.text}" for note in found.notes],
    }
    blocks = ["\n".join([title, *lines]) for title, lines in sections.items() if lines]
    head = "\n".join(filter(None, [*heading, answer_time(found)]))
    blocks = blocks or ["Nothing is open in the mail that was read."]
    return "\n\n".join([head, *blocks, *unread_mail(ws)]) + "\n"


def answer_time(found: PersonPage) -> str:
    if found.usual_answer_days is None:
        return ""
    days = round(found.usual_answer_days)
    span = {0: "the same day", 1: "in a working day"}.get(days, f"in {days} working days")
    return f"Usually answers {span}"
