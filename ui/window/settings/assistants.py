"""What an AI assistant may see and do, and the lines that connect one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from app.door.connect import snippets
from app.importing.sources import accounts
from app.preferences import choose_for_account
from app.values.settings import Ceiling, Settings
from app.workspace import Workspace
from locators.places import Account
from ui.window import outside
from ui.window.forms.groups import group, line, line_button
from ui.window.forms.inputs import Switch, choice, number
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import Part
from ui.window.look.widgets import Banner, Label
from ui.window.settings.managed import intake_counts, managed_group

WARNING = (
    "The company behind your assistant will see all that Loose Ends shows it. Nothing is shown"
    " until you add Loose Ends to an assistant yourself. An assistant can read and propose drafts."
    " It cannot send, approve or change a setting."
)
CEILINGS = {Ceiling.HIDDEN: "Nothing", Ceiling.FORMS: "Forms", Ceiling.EXCERPTS: "Excerpts"}
CEILINGS_MEAN = (
    "Forms give who wrote, when, and what kind of message it is, with none of its words. Excerpts"
    " add subjects, drafts and cited sentences. Hidden text, secrets and orders to an assistant"
    " are held back at every level."
)


@dataclass(frozen=True, slots=True)
class Door:
    settings: Settings
    accounts: list[Account]
    intake: dict[str, str]


class Assistants(Tab[Door]):
    def read(self, ws: Workspace) -> Door:
        settings = ws.settings
        included = [account for account in accounts(ws) if settings.account(account.key).included]
        return Door(settings, included, intake_counts(ws))

    def build(self, door: Door) -> Iterable[Part]:
        settings = door.settings
        yield Banner(WARNING)
        lines = (self._account(account, settings) for account in door.accounts)
        yield group("What an assistant may see", CEILINGS_MEAN, *lines)
        cap = settings.assistant_drafts_per_day
        yield group(
            "Limits",
            "",
            line(
                "Drafts a day",
                "Each one still waits for your approval.",
                number(cap, 0, 200, self.setter("assistant_drafts_per_day")),
            ),
            line(
                "Trial mode",
                "Calls are written in the record, and no draft or question is kept.",
                Switch(settings.assistant_trial, self.setter("assistant_trial")),
            ),
        )
        yield self._connection()
        yield managed_group(self.session, self, settings.managed, door.intake)

    def _account(self, account: Account, settings: Settings) -> Part:
        def save(name: str, value: object) -> None:
            self.keep(partial(choose_for_account, self.session.ws, account.key, **{name: value}))
            drafting.setEnabled(
                self.session.ws.settings.account(account.key).ceiling is not Ceiling.HIDDEN
            )

        chosen = settings.account(account.key)
        ceiling = choice(CEILINGS, chosen.ceiling, partial(save, "ceiling"))
        drafting = Switch(chosen.assistant_drafts, partial(save, "assistant_drafts"))
        drafting.setAccessibleName(f"May draft for {account.label}")
        drafting.setEnabled(chosen.ceiling is not Ceiling.HIDDEN)
        return line(
            account.label, "", ceiling, Label("May draft", tone="muted", wrap=False), drafting
        )

    def _connection(self) -> Part:
        def copy(assistant: str) -> None:
            outside.copy(lines[assistant])
            self.session.toast(f"Copied for {assistant}")

        lines = snippets(self.session.ws.home.absolute())
        return group(
            "Connect an assistant",
            "Copy its lines, and paste them where its name says.",
            *(line(name, "", line_button("Copy", name, partial(copy, name))) for name in lines),
        )
