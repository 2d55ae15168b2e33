"""The pages on which the person says which accounts and addresses are theirs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from app.first_run import finding
from app.first_run.bookmark import bookmark
from app.first_run.mail_access import is_locked
from app.preferences import choose_address, typed_address
from app.values.coverage import Survey
from app.wording import count
from app.workspace import Workspace
from ui.window.first_run.step import Step
from ui.window.forms import accounts
from ui.window.forms.groups import block, card, group, line, line_button
from ui.window.forms.inputs import Adder, Switch
from ui.window.look.layouts import Part
from ui.window.look.widgets import Banner, Button, Look
from ui.window.wording import dotted

type Do = Callable[[], object]

NO_SENT = "No Sent folder is here, so your own replies will be unseen"
UNNAMED = (
    "This mail does not say whose it is. Your address tells your promises from other people’s."
)


class AccountsPage(Step):
    def __init__(
        self,
        ws: Workspace,
        found: Sequence[Survey],
        adders: Sequence[Button],
        *,
        allow: Do,
        drop: Callable[[Path], object],
        back: Do,
        onward: Do,
    ) -> None:
        self._ws, self._found = ws, found
        self.onward = Button("Continue", onward, Look.PRIMARY)
        super().__init__(
            "envelope-simple-open",
            "Which accounts should be read?",
            accounts.SHARED_MEANS,
            *(self._source(one, allow, drop) for one in found),
            card([line("More mail elsewhere?", "Drop an export here.", *adders, icon="plus")]),
            back=back,
            buttons=(self.onward,),
        )
        self._save(lambda: None)

    def _source(self, one: Survey, allow: Do, drop: Callable[[Path], object]) -> Part:
        if is_locked(one.path):
            text = "macOS does not let Loose Ends see Apple Mail, so any mail there is left out."
            return Banner(text, "warning", Button("Allow access…", allow))
        title = accounts.source_title(one.path, one.client)
        added = str(one.path) in bookmark(self._ws).added_paths
        remove = [line_button("Remove", title, partial(drop, one.path))] if added else []
        if one.problem:
            return Banner(one.problem, "warning", *remove)
        lines = (
            accounts.account_line(self._ws, a, self._save, NO_SENT * (a.key in one.without_sent))
            for a in one.accounts
        )
        where = dotted(
            count(one.folders, "folder") if one.folders else "", accounts.short_path(one.path)
        )
        return group(title, where, *lines, controls=remove)

    def _save(self, change: Callable[[], None]) -> None:
        change()
        self.onward.setEnabled(bool(finding.wanted(self._ws, self._found)))


class AddressesPage(Step):
    """`again` lays the page out anew, once an address has been added."""

    def __init__(
        self, ws: Workspace, found: Sequence[Survey], *, again: Do, back: Do, onward: Do
    ) -> None:
        def add(text: str) -> None:
            choose_address(ws, typed_address(text), mine=True)
            again()

        def go_on() -> None:
            # An address that was typed and not yet added is meant too.
            if not self.adder.field.text().strip() or self.adder.submit():
                onward()

        self._ws = ws
        typed = dict.fromkeys(ws.settings.own_addresses, "Added by you")
        self._addresses = finding.likely_addresses(ws, found)
        self._addresses |= {a: why for a, why in typed.items() if a not in self._addresses}
        self.adder = Adder("Another address of yours", "An alias, or an old address", add)
        self.onward = Button("Read my mail", go_on, Look.PRIMARY)
        asked = "Are these addresses yours?" if self._addresses else "What is your address?"
        super().__init__(
            "at",
            asked,
            accounts.ADDRESSES_MEAN if self._addresses else UNNAMED,
            card([*self._lines(), block(self.adder)]),
            back=back,
            buttons=(self.onward,),
        )
        self.adder.field.textChanged.connect(self._allow)
        self._allow()
        if not self._addresses:
            self.adder.field.setPlaceholderText("you@example.com")
            self.setFocusProxy(self.adder.field)

    def _lines(self) -> Iterator[Part]:
        disowned = self._ws.settings.not_own_addresses
        for address, seen in self._addresses.items():
            yield line(address, seen, Switch(address not in disowned, partial(self._set, address)))

    def _set(self, address: str, mine: bool) -> None:
        choose_address(self._ws, address, mine)
        self._allow()

    def _allow(self) -> None:
        owned = self._addresses.keys() - set(self._ws.settings.not_own_addresses)
        self.onward.setEnabled(bool(owned or self.adder.field.text().strip()))
