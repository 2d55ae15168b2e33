"""Asks the model about stored mail, and remembers what it said."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from threading import Lock

import resources
from app.errors import StorageError
from app.ledger.passage import Earlier, Letter, Party
from app.ledger.tracing import Judge
from app.store import findings
from app.store.database import Database
from app.store.shelf import as_json
from app.values.anchors import digest
from app.values.evidence import Chunk, Reading
from app.values.findings import Verdict
from app.values.messages import Owner
from parsers.mail import Address

FOLDER = Path(resources.__file__).with_name("model")

_OWNER_KEY = "me"
_KEY_LENGTH = 32
_MOST_AT_ONCE = 3


class Court:
    """A judge that hears each question once. New verdicts are stored by `save`."""

    def __init__(self, index: Database) -> None:
        self._index = index
        self._unsaved: list[tuple[str, str, Verdict]] = []
        self._loading = Lock()

    def hear[T](self, cases: Sequence[tuple[str, Callable[[Judge], T]]]) -> list[T]:
        """Each case is a thread id and what to do with a judge, which must not use the store.

        They run side by side, as the model lets go of the interpreter while it works.
        """
        thread_ids = {thread_id for thread_id, _ in cases}
        known = {thread_id: findings.verdicts(self._index, thread_id) for thread_id in thread_ids}
        with ThreadPoolExecutor(min(os.process_cpu_count() or 1, _MOST_AT_ONCE)) as pool:
            heard = [
                pool.submit(work, partial(self._judge, thread_id, known[thread_id]))
                for thread_id, work in cases
            ]
            return [case.result() for case in heard]

    def _judge(
        self, thread_id: str, known: dict[str, Verdict], letter: Letter, earlier: Sequence[Earlier]
    ) -> Verdict:
        key = digest(version(), as_json((letter, earlier)), length=_KEY_LENGTH)
        if key not in known:
            with self._loading:
                model = _model()
            known[key] = model(letter, earlier)
            self._unsaved.append((thread_id, key, known[key]))
        return known[key]

    def save(self) -> None:
        if self._unsaved:
            findings.put_verdicts(self._index, self._unsaved)
            self._unsaved.clear()


@cache
def version() -> str:
    """The digest of the shipped weights."""
    try:
        return (FOLDER / "version.txt").read_text("ascii").strip()
    except OSError as error:
        raise StorageError(f"The model is missing from {FOLDER}; install the app again.") from error


@cache
def _model() -> Judge:
    from app.ledger.model import Model

    return Model(FOLDER).judge


def usable_chunks(reading: Reading) -> list[Chunk]:
    """The sentences that the model reads, in the order of its letter."""
    return [chunk for chunk in reading.chunks if not chunk.hostile and not chunk.file]


def letter_of(reading: Reading, owner: Owner) -> Letter:
    envelope = reading.message.envelope
    to = tuple(party_of(address, owner) for address in envelope.to)
    cc = tuple(party_of(address, owner) for address in envelope.cc)
    return Letter(
        party_of(envelope.sender, owner),
        to or tuple(party_of(address, owner) for address in envelope.bcc),
        cc,
        envelope.subject,
        tuple(file.name for file in reading.message.attachments if file.name and not file.inline),
        tuple(chunk.text for chunk in usable_chunks(reading)),
    )


def party_of(address: Address, owner: Owner) -> Party:
    """All of the owner's addresses are one party."""
    identity = owner.identity_of(address.address)
    name = address.name or (identity and identity.name) or address.address.partition("@")[0]
    return Party(_OWNER_KEY if identity else address.address, name)
