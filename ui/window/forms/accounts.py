"""The lines about accounts and addresses that the first run and Settings share."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.preferences import choose_for_account
from app.workspace import Workspace
from locators.places import Account, Client
from ui.window import outside
from ui.window.forms.groups import line
from ui.window.forms.inputs import choice
from ui.window.look.layouts import Part
from ui.window.look.widgets import Button

SHARED_MEANS = (
    "In a shared account, a colleague’s reply can close your loose ends, but is never taken for"
    " your promise or your way of writing."
)
EXPORT_KINDS = (
    "A mailbox exported from Mail, an mbox file such as Google Takeout’s, a Maildir, a folder of"
    " .eml files, or a Thunderbird profile kept elsewhere."
)
ADDRESSES_MEAN = "Mail from these counts as yours: your promises, your questions and your voice."


class Use(StrEnum):
    MINE = "Mine"
    SHARED = "Shared"
    LEFT_OUT = "Leave out"


def account_line(
    ws: Workspace, account: Account, save: Callable[[Callable[[], None]], object], hint: str = ""
) -> Part:
    """`save` is handed the change to make."""

    def use_as(use: Use) -> None:
        included, shared = use is not Use.LEFT_OUT, use is Use.SHARED
        save(lambda: choose_for_account(ws, account.key, included=included, shared=shared))

    chosen = ws.settings.account(account.key)
    now = Use.LEFT_OUT if not chosen.included else Use.SHARED if chosen.shared else Use.MINE
    others = [own.address for own in account.identities if own.address != account.label]
    picker = choice({use: use.value for use in Use}, now, use_as)
    icon = "archive" if account.client is Client.EXPORT else "envelope-simple"
    return line(account.label, hint or ", ".join(others), picker, icon=icon)


def source_title(path: Path, client: Client | None) -> str:
    return path.name if client in (None, Client.EXPORT) else str(client)


def short_path(path: Path) -> str:
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)


def add_mail_buttons(over: QWidget, then: Callable[[list[Path]], object]) -> list[Button]:
    """Two, as no system's dialog offers files and folders at once."""
    return [
        Button(
            "Add a folder…", lambda: outside.choose_folder(over, "Add mail", lambda p: then([p]))
        ),
        Button("Add a file…", lambda: outside.choose_file(over, "Add mail", lambda p: then([p]))),
    ]
