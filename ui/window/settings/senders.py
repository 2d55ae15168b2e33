"""A setting that is a list of people or folders."""

from collections.abc import Callable
from functools import partial

from app.preferences import choose_entry, typed_sender
from ui.window.forms.groups import block, line, line_button
from ui.window.forms.inputs import Adder
from ui.window.look.layouts import Part
from ui.window.session import Session


def sender_lines(session: Session, setting: str, prompt: str) -> list[Part]:
    def add(text: str) -> None:
        entry = typed_sender(text)
        session.act("", partial(choose_entry, session.ws, setting, entry, listed=True))

    def title(entry: str) -> str:
        return f"Everyone at {entry[1:]}" if entry.startswith("@") else entry

    adder = Adder(prompt, "name@example.com, or @example.com for everyone there", add)
    return [*entry_lines(session, setting, title), block(adder)]


def entry_lines(session: Session, setting: str, title: Callable[[str], str]) -> list[Part]:
    def remove(entry: str) -> None:
        session.act(
            f"Removed {title(entry)}",
            partial(choose_entry, session.ws, setting, entry, listed=False),
            lambda _: choose_entry(session.ws, setting, entry, listed=True),
        )

    return [
        line(title(entry), "", line_button("Remove", title(entry), partial(remove, entry)))
        for entry in getattr(session.ws.settings, setting)
    ]
