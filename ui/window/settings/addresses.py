"""Which addresses are the person's."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from app.importing.owner import owner_of
from app.importing.sources import suggested_addresses
from app.preferences import choose_address, typed_address
from app.values.messages import Owner
from app.workspace import Workspace
from ui.window.forms.accounts import ADDRESSES_MEAN
from ui.window.forms.groups import block, group, line, line_button
from ui.window.forms.inputs import Adder
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import Part
from ui.window.look.widgets import Button


@dataclass(frozen=True, slots=True)
class Known:
    owner: Owner
    suggested: list[str]
    disowned: tuple[str, ...]


class Addresses(Tab[Known]):
    def read(self, ws: Workspace) -> Known:
        return Known(owner_of(ws), suggested_addresses(ws), ws.settings.not_own_addresses)

    def build(self, known: Known) -> Iterable[Part]:
        adder = Adder(
            "Another address of yours",
            "An alias or an old address. *@example.com takes in a whole domain.",
            lambda text: self._set(typed_address(text), mine=True),
        )
        own = (
            line(identity.address, identity.name, self._button(identity.address, mine=False))
            for identity in known.owner.identities
        )
        yield group("Your addresses", ADDRESSES_MEAN, *own, block(adder))
        if likely := [address for address in known.suggested if not known.owner.is_me(address)]:
            lines = (
                line(a, "", self._button(a, mine=True), self._button(a, mine=False)) for a in likely
            )
            yield group("Perhaps yours", "Much of your mail goes to these.", *lines)
        if known.disowned:
            lines = (line(a, "", self._button(a, mine=True)) for a in known.disowned)
            yield group("Not yours", "Mail from these counts as someone else’s.", *lines)

    def _button(self, address: str, mine: bool) -> Button:
        return line_button(
            "Add as mine" if mine else "Remove", address, partial(self._set, address, mine)
        )

    def _set(self, address: str, mine: bool) -> None:
        self.session.act("", partial(choose_address, self.session.ws, address, mine))
