"""How much of each message, row and draft an assistant may see."""

from collections.abc import Iterable
from functools import cached_property

from app.corrections.ledger import items
from app.errors import RefusedError
from app.store import messages
from app.values.anchors import message_of
from app.values.drafts import Draft
from app.values.items import Item
from app.values.messages import Message
from app.values.settings import Ceiling
from app.workspace import Workspace

LOWEST_FIRST = list(Ceiling)


class Sight:
    """For one call. What is hidden is refused in the same words as what does not exist."""

    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.settings = ws.settings
        self._known: dict[str, Ceiling] = {}

    def of_message(self, message: Message) -> Ceiling:
        """Mail that lies in two accounts gets the lower ceiling."""
        accounts = (self.settings.account(place.account) for place in message.placements)
        return _lowest(a.ceiling if a.included else Ceiling.HIDDEN for a in accounts)

    def of_id(self, message_id: str) -> Ceiling:
        if message_id not in self._known:
            message = messages.get(self.ws.index, message_id)
            self._known[message_id] = self.of_message(message) if message else Ceiling.HIDDEN
        return self._known[message_id]

    def of_item(self, item: Item) -> Ceiling:
        """A row with no mail behind it belongs to no account, and stays hidden."""
        sources = {item.message_id, *map(message_of, item.anchors)}
        return _lowest(map(self.of_id, sources))

    def of_draft(self, draft: Draft) -> Ceiling:
        cited = (anchor for claim in draft.claims for anchor in claim.anchors)
        sources = {draft.parent_id, *map(message_of, (*draft.anchors, *cited))}
        return _lowest(map(self.of_id, sources))

    @cached_property
    def items(self) -> list[Item]:
        return [item for item in items(self.ws) if self.of_item(item) is not Ceiling.HIDDEN]

    def item(self, item_id: str) -> Item:
        if found := next((item for item in self.items if item.id == item_id), None):
            return found
        raise RefusedError("There is no such loose end; take an id from list_loose_ends.")

    def message(self, message_id: str) -> Message:
        found = messages.get(self.ws.index, message_id.strip("<>"))
        if found and self.of_message(found) is not Ceiling.HIDDEN:
            return found
        raise RefusedError("There is no such message; take a message_id from a listing.")

    def refuse_unless_drafting(self, thread: Iterable[Message]) -> None:
        """A reply's headers are drawn from the whole thread, so all of it must allow drafting."""
        for message in thread:
            accounts = (self.settings.account(place.account) for place in message.placements)
            allowed = all(account.assistant_drafts for account in accounts)
            if not allowed or self.of_message(message) is Ceiling.HIDDEN:
                raise RefusedError("The owner does not let assistants draft in this thread.")


def _lowest(ceilings: Iterable[Ceiling]) -> Ceiling:
    return min(ceilings, key=LOWEST_FIRST.index, default=Ceiling.HIDDEN)
