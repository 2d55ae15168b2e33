"""What can be done to a draft, short of approving it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.errors import LooseEndsError
from app.queue import drafts
from app.values.drafts import (
    APP,
    Approval,
    Blank,
    Claim,
    Draft,
    Enclosure,
    Letter,
    Tone,
    Variant,
    Verdict,
)
from app.wording import capital
from app.workspace import Workspace
from ui.window import outside, wording
from ui.window.asking.day import pick_day
from ui.window.asking.picker import Option, pick
from ui.window.drafts.headers import HeadersSheet
from ui.window.look.sheets import ask_text, confirm
from ui.window.rows.row import Line
from ui.window.session import Session
from ui.window.verbs import Offers, Verb

type Step = Callable[[Workspace, str], object]


class Changing:
    """`current` saves any typing and gives the draft on screen. `leave` moves on from it."""

    def __init__(
        self,
        session: Session,
        over: QWidget,
        current: Callable[[], Draft],
        leave: Callable[[], object],
    ) -> None:
        self._session, self._over, self._current, self._leave = session, over, current, leave

    def offers(self, draft: Draft, claim: Claim | None) -> Offers:
        offers: Offers = {
            Verb.HEADERS: self.headers,
            Verb.ATTACH: self._choose_file,
            Verb.SNOOZE: self._snooze,
            Verb.MARK_SENT: partial(self._end, "Marked as sent", drafts.mark_sent),
            Verb.ABANDON: partial(
                self._end, "Let go: there will be no more drafts for this", drafts.abandon
            ),
            Verb.DECLINE: partial(
                self._end, f"Declined the draft to {addressee(draft)}", drafts.decline
            ),
        }
        if draft.approval is Approval.PENDING and draft.author == APP:
            offers[Verb.TONE] = partial(self.set_tone, _after(draft.tone))
            if draft.variant:
                offers[Verb.VARIANT] = partial(self.set_variant, _after(draft.variant))
        if claim and claim.verdict is Verdict.NEEDS_REVIEW:
            offers[Verb.CONFIRM_CLAIM] = partial(
                self._change, "Confirmed", drafts.confirm_claim, claim.sentence
            )
        if claim and claim.verdict is not Verdict.PASS:
            offers[Verb.QUESTION_CLAIM] = partial(
                self._change, "Turned into a question", drafts.claim_to_question, claim.sentence
            )
        return offers

    def set_tone(self, tone: Tone) -> None:
        self._reword(partial(drafts.set_tone, self._session.ws, self._current().id, tone))

    def set_variant(self, variant: Variant) -> None:
        self._reword(partial(drafts.set_variant, self._session.ws, self._current().id, variant))

    def fill(self, blank: Blank, value: str) -> None:
        self._change("", drafts.fill_blank, blank.name, value)

    def ask_for(self, blank: Blank) -> None:
        title = capital(blank.name)
        if blank.takes_date:
            today = self._session.ws.clock.today()
            pick_day(self._over, title, today, lambda day: self.fill(blank, day.isoformat()))
        else:
            ask_text(self._over, title, blank.searched, "Fill in", partial(self.fill, blank))

    def attach(self, file: Path | Enclosure) -> None:
        ws, draft_id = self._session.ws, self._current().id
        self._session.act(
            f"Attached {file.name}",
            partial(drafts.attach, ws, draft_id, file),
            lambda _: drafts.detach(ws, draft_id, file.name),
        )

    def detach(self, file: Enclosure) -> None:
        ws, draft_id = self._session.ws, self._current().id
        self._session.act(
            f"Removed {file.name}",
            partial(drafts.detach, ws, draft_id, file.name),
            lambda _: drafts.attach(ws, draft_id, file),
        )

    def headers(self) -> None:
        before = self._current()

        def save(letter: Letter) -> None:
            ws = self._session.ws
            changed = replace(
                drafts.get(ws, before.id).letter, to=letter.to, cc=letter.cc, subject=letter.subject
            )
            self._session.act("", partial(drafts.edit, ws, before.id, changed))

        HeadersSheet(self._over, before.letter, save)

    def _change(self, said: str, change: Callable[..., Draft], *arguments: object) -> None:
        self._session.act(said, partial(change, self._session.ws, self._current().id, *arguments))

    def _reword(self, reword: Callable[..., Draft]) -> None:
        try:
            reword()
        except drafts.WouldLoseEditsError:
            anyway = partial(self._session.act, "", partial(reword, discard_edits=True))
            confirm(
                self._over,
                "Word it again?",
                "What you typed in this draft will be lost.",
                "Word it again",
                anyway,
            )
        except LooseEndsError as error:
            self._session.failed.emit(error)
        self._session.refresh()

    def _choose_file(self) -> None:
        draft = self._current()
        browse = partial(outside.choose_file, self._over, Verb.ATTACH.title, self.attach)
        offered = [
            Option(Line(file.name, "from the mail", icon="paperclip"), partial(self.attach, file))
            for file in unattached(draft)
        ]
        if offered:
            pick(
                self._over,
                Verb.ATTACH.title,
                [*offered, Option(Line("Another file…", icon="folder"), browse)],
            )
        else:
            browse()

    def _snooze(self) -> None:
        ws = self._session.ws

        def until(day: date) -> None:
            said = f"Snoozed until {wording.short_day(day, ws.clock.today())}"
            self._end(
                said,
                lambda ws, draft_id: drafts.snooze(ws, draft_id, day),
                lambda ws, draft_id: drafts.snooze(ws, draft_id, None),
            )

        pick_day(self._over, "Snooze this draft until", ws.clock.today(), until, future=True)

    def _end(self, said: str, end: Step, back: Step = drafts.restore) -> None:
        session, draft_id = self._session, self._current().id

        def undo(_: object) -> None:
            back(session.ws, draft_id)
            session.refresh()
            session.go("drafts", draft_id)

        def do() -> None:
            end(session.ws, draft_id)
            self._leave()

        session.act(said, do, undo)


def addressee(draft: Draft) -> str:
    return next((person.label for person in draft.letter.to), "nobody")


def unattached(draft: Draft) -> list[Enclosure]:
    attached = {file.name for file in draft.letter.files}
    return [file for file in draft.offered_files if file.name not in attached]


def _after[Choice: (Tone, Variant)](choice: Choice) -> Choice:
    choices = list(type(choice))
    return choices[(choices.index(choice) + 1) % len(choices)]
