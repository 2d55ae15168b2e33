"""A date such as 03/04 goes by how its writer writes dates in their other mail."""

from dataclasses import replace

from app.evidence.reader import reading
from app.store import messages
from app.values.messages import Owner
from app.values.strands import Due
from app.workspace import Workspace
from parsers.dates import find_dates, writes_day_first

MOST_MESSAGES = 200


class DateHabits:
    def __init__(self, ws: Workspace, owner: Owner) -> None:
        self._ws = ws
        self._owner = owner
        self._known: dict[str, bool | None] = {}

    def read(self, due: Due) -> Due:
        if due.other is None:
            return due
        address = due.writer
        if address not in self._known:
            self._known[address] = self._day_first(address)
        if (day_first := self._known[address]) is None:
            return due
        found = find_dates(f"by {due.text}", due.given_at, day_first)
        return replace(due, day=found[0].day, other=None)

    def _day_first(self, address: str) -> bool | None:
        own = [identity.address for identity in self._owner.identities]
        addresses = [address, *own] if self._owner.is_me(address) else [address]
        written = []
        for message in messages.from_addresses(self._ws.index, addresses, MOST_MESSAGES):
            if (found := reading(self._ws, message.id)) and not found.message.unsent:
                written.append(found.authored)
        return writes_day_first("\n".join(written))
