"""What the rest of the mailbox tells about a sender."""

from functools import cache, partial

from app.store import messages
from app.store.database import Database
from app.values.messages import Message, Owner
from parsers.zones import squeeze

SAMPLED_THREADS = 6
IGNORED_THREADS = 4
SAMPLED_CHARACTERS = 5000


class Senders:
    """It remembers what it has looked up, so make a new one for each job."""

    def __init__(self, index: Database, owner: Owner) -> None:
        self.index = index
        self.owner = owner
        own = [identity.address for identity in owner.identities]
        self._written_to = cache(partial(messages.has_written_to, index, own))
        self._latest = cache(self._find_latest)
        self._openings = cache(self._read_openings)

    def is_known(self, address: str) -> bool:
        return self.owner.is_me(address) or self._written_to(address)

    def is_ignored(self, address: str) -> bool:
        return not self.is_known(address) and len(self._latest(address)) >= IGNORED_THREADS

    def is_habit(self, message: Message, line: str) -> bool:
        """Whether its sender puts this line in nearly every mail, whatever that is about."""
        address, squeezed = message.envelope.sender.address, squeeze(line)
        if (identity := self.owner.identity_of(address)) and squeezed in squeeze(
            identity.signature
        ):
            return True
        openings = self._openings(address)
        others = [text for thread_id, text in openings.items() if thread_id != message.thread_id]
        repeats = sum(squeezed in text for text in others)
        return repeats >= 2 and repeats * 3 >= len(others) * 2

    def _find_latest(self, address: str) -> dict[str, str]:
        """The id of the sender's latest message in each of their last few threads."""
        latest: dict[str, str] = {}
        for message in messages.from_addresses(self.index, [address], 2 * SAMPLED_THREADS):
            latest.setdefault(message.thread_id, message.id)
        return dict(list(latest.items())[:SAMPLED_THREADS])

    def _read_openings(self, address: str) -> dict[str, str]:
        return {
            thread_id: squeeze(messages.body(self.index, message_id).text[:SAMPLED_CHARACTERS])
            for thread_id, message_id in self._latest(address).items()
        }
