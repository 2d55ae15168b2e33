"""The tools that only read."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, partial

from app.door import intake, screening
from app.door.forms import Forms
from app.door.sight import Sight
from app.evidence.reader import reading, resolve, thread_readings
from app.queue.drafts import all_drafts
from app.status import unread_mail
from app.store import receipts
from app.store.search import matching
from app.values.anchors import message_of, normalise
from app.values.door import (
    Correspondent,
    DraftView,
    Excerpt,
    Form,
    IntakeEntry,
    IntakeView,
    LooseEnd,
    Page,
    RunView,
)
from app.values.evidence import Reading
from app.values.items import Item, Kind
from app.values.messages import Message
from app.values.receipts import Receipt
from app.values.settings import Ceiling
from app.workspace import Workspace

MOST_FOUND = 100


class Reader:
    """For one call, and the page of results that it asks for."""

    def __init__(self, ws: Workspace, offset: int, limit: int) -> None:
        self.ws = ws
        self.sight = Sight(ws)
        self.forms = Forms(self.sight)
        self.start, self.end = offset, offset + limit

    def loose_ends(self, kind: Kind | None, everything: bool) -> Page[LooseEnd]:
        rows = [i for i in self.sight.items if (everything or i.active) and kind in (None, i.kind)]
        return self.page(rows, self.forms.loose_end)

    def people(self) -> Page[Correspondent]:
        by_person: dict[str, list[Item]] = defaultdict(list)
        for item in self.sight.items:
            by_person[item.counterpart.address].append(item)

        def correspondent(rows: list[Item]) -> Correspondent:
            waits = [item.kind is Kind.WAITING_ON for item in rows if item.active]
            last = self.ws.clock.local(max(item.last_activity for item in rows)).date()
            person = screening.party(rows[0].counterpart)
            return Correspondent(person, waits.count(False), waits.count(True), last)

        return self.page(list(by_person.values()), correspondent)

    def drafts(self, everything: bool) -> Page[DraftView]:
        wanted = (draft for draft in all_drafts(self.ws) if everything or draft.live)
        seen = [draft for draft in wanted if self.sight.of_draft(draft) is not Ceiling.HIDDEN]
        return self.page(seen, self.forms.draft)

    def thread(self, message_id: str) -> Page[Form]:
        readings = thread_readings(self.ws, self.sight.message(message_id).thread_id)
        return self.page([r for r in readings if self._sees(r.message)], self.forms.form)

    def evidence(self, item_id: str) -> Page[Excerpt]:
        excerpts = [
            self.forms.excerpt(source, chunk)
            for anchor in self.sight.item(item_id).anchors
            if (source := reading(self.ws, message_of(anchor)))
            and (chunk := resolve(self.ws, anchor))
        ]
        return self.page(excerpts, lambda excerpt: excerpt)

    def search(self, words: str, after: date | None, before: date | None) -> Page[Form]:
        """A message is found only by what its form shows, and rank would betray the rest."""
        wanted = set(normalise(words).replace("_", " ").split())
        read = cache(partial(reading, self.ws))
        quotes = any(a.ceiling is Ceiling.EXCERPTS for a in self.sight.settings.accounts.values())
        found: list[Reading] = []
        for message in matching(self.ws.index, wanted, after, before, senders_only=not quotes):
            if not self._sees(message):
                continue
            sender = screening.party(message.envelope.sender)
            shown = [sender.name, sender.address]
            if self.sight.of_message(message) is Ceiling.EXCERPTS and (source := read(message.id)):
                chunks = self.forms.quotable(source)
                shown += [self.forms.excerpt(source, chunk).text or "" for chunk in chunks]
                shown.append(self.forms.subject(source) or "")
            if wanted <= set(normalise(" ".join(shown)).replace("_", " ").split()):
                found += filter(None, [read(message.id)])
            if len(found) == MOST_FOUND:
                break
        return self.page(found, self.forms.form)

    def intake(self) -> Page[IntakeView]:
        purposes = {mailbox.address: mailbox.purpose for mailbox in self.sight.settings.managed}
        entries = [
            (entry, source)
            for entry in intake.queue(self.ws)
            if (source := reading(self.ws, entry.message_id)) and self._sees(source.message)
        ]

        def view(pair: tuple[IntakeEntry, Reading]) -> IntakeView:
            entry, source = pair
            return IntakeView(
                self.forms.form(source),
                entry.mailbox,
                purposes[entry.mailbox],
                entry.state,
                entry.reason,
                screening.identifier(entry.duplicate_of) or None,
                entry.draft_id or None,
            )

        return self.page(entries, view)

    def receipts(self) -> Page[RunView]:
        def view(receipt: Receipt) -> RunView:
            made = sum(stage.tally.drafts for stage in receipt.stages)
            return RunView(receipt.at, bool(receipt.failure), receipt.runs, made)

        return self.page(receipts.latest(self.ws.record, receipts.KEPT), view)

    def page[S, T](self, rows: Sequence[S], show: Callable[[S], T]) -> Page[T]:
        shown = tuple(map(show, rows[self.start : self.end]))
        more = self.end if self.end < len(rows) else None
        return Page(shown, len(rows), more, complete=not unread_mail(self.ws))

    def _sees(self, message: Message) -> bool:
        return not message.unsent and self.sight.of_message(message) is not Ceiling.HIDDEN
