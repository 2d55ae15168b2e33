"""What to do now, what comes after, and what has settled since the last visit."""

from datetime import timedelta
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from app.values.items import OWED, Item, Kind, Status
from app.wording import count
from ui.window import wording
from ui.window.asking.quick_add import add_button
from ui.window.look.layouts import STRETCH, add, clear, column, row
from ui.window.look.theme import GAP, PAD, WIDE, Type
from ui.window.look.widgets import Banner, Button, EmptyState, Label, Look
from ui.window.rows.items import item_rows
from ui.window.rows.painting import text_indent
from ui.window.rows.row import Line, Row, Shape, fixed, group
from ui.window.session import Session
from ui.window.triage import Triage
from ui.window.verbs import Offers, Verb
from ui.window.view import Header
from ui.window.views.list_view import ListView

DO_NOW = 2
RECENT = timedelta(days=14)
SETTLED_SHOWN = 20
BLOCKERS_SHOWN = 2
SWEEP = "sweep"
SWEEP_VERBS = (Verb.DONE, Verb.DISMISS, Verb.KEEP)
ABOUT_SWEEP = (
    "Many of these will have been settled outside mail. Go through them with one key each."
)


class TodayView(ListView):
    def __init__(self, session: Session) -> None:
        self._banners = column(margins=(PAD, 0, PAD, 0))
        self._leave = Button("Finish", self._toggle_sweep, key=Verb.SWEEP.key)
        super().__init__(session, Header("Today", "", self._leave), self._banners)
        self._sweeping = False
        self._older: list[Item] = []

    def refresh(self) -> None:
        now, clock = self.session.now, self.session.ws.clock
        active = now.active(*OWED, Kind.WAITING_ON)
        first_visit = self.session.memory.last_visit is None
        self._older = [
            item for item in active if (first_visit or self._sweeping) and self._is_older(item)
        ]
        self._sweeping = self._sweeping and bool(self._older)
        self._leave.setVisible(self._sweeping)
        self.fixed_verbs = SWEEP_VERBS if self._sweeping else ()
        clear(self._banners)
        # Until the first run has ended there is nothing to warn of: it is simply under way.
        if now.status.receipts or active:
            self._show_blockers()
        if self._sweeping:
            self.header.title.setText("Quick sweep")
            self.header.subtitle.setText(f"{len(self._older):,} to go, with one key each")
            self.show_rows(item_rows(self.session, self._older), self._empty_state)
            return
        older = {item.id for item in self._older}
        recent = [item for item in active if item.id not in older]
        self.header.title.setText("Today")
        late = sum(1 for item in active if item.due and item.due < clock.today())
        day = wording.long_day(clock.today(), clock.today())
        self.header.subtitle.setText(wording.dotted(day, f"{late} overdue" if late else ""))
        cards = item_rows(self.session, recent[:DO_NOW], Shape.CARD)
        rows = [
            *([fixed("now", Line("Do now"), Shape.HEADING)] if cards else []),
            *cards,
            *group("Then", item_rows(self.session, recent[DO_NOW:])),
            *self._sweep_offer(),
            *group(
                "Settled lately" if first_visit else "Settled since your last visit",
                self._settled(),
            ),
        ]
        if not active and rows:
            add(
                self._banners,
                Banner(self._all_clear()[0] + ".", "good" if now.all_read else "accent"),
            )
        self.show_rows(rows, self._empty_state)
        for number, card in enumerate(cards, 1):
            self.list.setIndexWidget(
                self.list.model().index(number, 0),
                self._decision(card.value, Look.PRIMARY if number == 1 else Look.PLAIN),
            )

    def offers(self) -> Offers:
        return super().offers() | ({Verb.SWEEP: self._toggle_sweep} if self._older else {})

    def enter(self, chosen: Row) -> None:
        if chosen.key == SWEEP:
            self._toggle_sweep()
        else:
            super().enter(chosen)

    def reveal(self, target: str) -> None:
        if target and not self.list.go_to(target):
            item = next((item for item in self.session.now.items if item.id == target), None)
            if item:
                self.session.go_to_item(item)

    def _is_older(self, item: Item) -> bool:
        clock = self.session.ws.clock
        matters = item.touched or item.money or item.kind is Kind.DISPUTE
        due_lately = item.due and item.due >= clock.today() - RECENT
        return not (matters or due_lately) and item.last_activity < clock.now() - RECENT

    def _toggle_sweep(self) -> None:
        self._sweeping = not self._sweeping
        self.list.set_rows([])
        self.refresh()
        self.setFocus()

    def _sweep_offer(self) -> list[Row]:
        title = f"Sweep {count(len(self._older), 'older loose end')}"
        line = Line(
            title, "quiet for over two weeks", Verb.SWEEP.key, icon="wind", icon_tone="accent"
        )
        return [fixed(SWEEP, line, Shape.FOLD, ABOUT_SWEEP)] if self._older else []

    def _settled(self) -> list[Row]:
        since = self.session.memory.last_visit or self.session.ws.clock.now() - RECENT
        by_mail = (
            item
            for item in self.session.now.items
            if item.closed_by and item.status is not Status.OPEN
        )
        fresh = [
            item
            for item in by_mail
            if item.closed_at and item.closed_at >= since and not item.maybe
        ]
        fresh.sort(key=lambda item: item.closed_at or since, reverse=True)
        return item_rows(self.session, fresh[:SETTLED_SHOWN])

    def _show_blockers(self) -> None:
        blockers = self.session.now.status.blockers
        shown = blockers if len(blockers) <= BLOCKERS_SHOWN else blockers[:1]
        add(self._banners, *(Banner(sentence) for sentence in shown))
        if rest := len(blockers) - len(shown):
            see = Button("See them", partial(self.session.go, "activity"), Look.QUIET)
            add(self._banners, Banner(f"{rest} more things need a look.", "warning", see))
        if unjudged := self.session.now.status.not_judged_sentence:
            note = Label(unjudged, Type.SMALL, "muted")
            note.setContentsMargins(PAD, 0, PAD, 0)
            add(self._banners, note)

    def _decision(self, item: Item, look: Look) -> QWidget:
        """The buttons that lie over the lower half of a card."""
        triage = Triage(self.session, self, [item])
        holder = QWidget()
        if suggestion := triage.suggestion():
            others = [verb for verb in (Verb.DONE, Verb.SNOOZE) if verb is not suggestion.verb]
            offers = triage.offers()
            shown = [
                Button(suggestion.title, suggestion.take, look),
                *(Button(verb.title, offers[verb], Look.QUIET) for verb in others),
            ]
            for button in shown:
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                button.pressed.connect(partial(self.list.go_to, item.id))
            column(
                STRETCH,
                row(*shown, STRETCH, gap=GAP // 2),
                margins=(PAD + text_indent(), 0, PAD, WIDE + 3),
                on=holder,
            )
        return holder

    def _all_clear(self) -> tuple[str, str]:
        """It never says so about mail that has not been read."""
        now = self.session.now
        if not now.all_read:
            return (
                "Nothing open so far",
                "Not all of your mail has been read.",
            )
        if now.maybe or now.questions:
            return "Nothing is open, but Review has questions for you", ""
        return "No loose ends", "New ones appear as mail arrives. After a call, add one yourself."

    def _empty_state(self) -> QWidget:
        now = self.session.now
        if not now.status.receipts:
            return EmptyState("tray", "Reading your mail", "Your loose ends will appear here.")
        review = Button("Go to Review", partial(self.session.go, "review"), key=Verb.REVIEW.key)
        step = review if now.maybe or now.questions else add_button(self.session, self)
        return EmptyState("sun", *self._all_clear(), step)
