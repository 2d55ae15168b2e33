"""What only the person can say: questions, doubtful rows, and mail that was flagged."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from app import review
from app.evidence import reader
from app.values.anchors import message_of
from app.values.evidence import FlagKind, Reading
from app.values.questions import Choice, Question, QuestionKind
from ui.window import outside, wording
from ui.window.detail.item_summary import fact
from ui.window.detail.message_card import FLAGS, serious
from ui.window.look.layouts import Flow
from ui.window.look.theme import TIGHT, Type
from ui.window.look.widgets import Button, Label
from ui.window.rows.items import item_rows
from ui.window.rows.row import Line, Row, group
from ui.window.session import Session
from ui.window.verbs import Offers, Verb, buttons
from ui.window.view import Header
from ui.window.views.list_view import ListView

TOPICS = {
    QuestionKind.AMOUNT_CONFLICT: ("Two amounts disagree", "coin"),
    QuestionKind.DATE_CONFLICT: ("Two dates disagree", "calendar-x"),
    QuestionKind.AMBIGUOUS_DATE: ("Which date is meant?", "calendar-blank"),
    QuestionKind.AMBIGUOUS_FROM: ("Which of your addresses?", "at"),
    QuestionKind.BOUNCED: ("Your mail bounced", "arrow-u-up-left"),
    QuestionKind.UNREAD_REPLY: ("A reply could not be read", "envelope-simple"),
    QuestionKind.DID_IT_HAPPEN: ("Did this happen?", "phone"),
    QuestionKind.DID_IT_SETTLE: ("Did this settle it?", "translate"),
    QuestionKind.UNREAD_ATTACHMENT: ("A file could not be read", "paperclip"),
    QuestionKind.FAILED_CLAIM: ("A claim has no source", "quotes"),
    QuestionKind.NOT_SENT: ("Was it sent?", "paper-plane-tilt"),
    QuestionKind.SENT_MISMATCH: ("Sent does not match", "paper-plane-tilt"),
    QuestionKind.LET_GO: ("Time for another route?", "hand-waving"),
    QuestionKind.OWN_ADDRESS: ("Is this address yours?", "at"),
    QuestionKind.FROM_ASSISTANT: ("From your assistant", "robot"),
}
NEW_SENDERS = "From people you have not written to"


class ReviewView(ListView):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session, Header("Review", "Things that only you can settle, with one key each")
        )

    def refresh(self) -> None:
        now = self.session.now
        flagged = sorted(
            reader.flagged(self.session.ws), key=lambda each: each.message.date, reverse=True
        )
        grave = [
            Row(each.message.id, each, self._flag_line) for each in flagged if serious(each.flags)
        ]
        mild = [
            Row(each.message.id, each, self._flag_line)
            for each in flagged
            if not serious(each.flags)
        ]
        rows = [
            *group("Questions", [Row(each.id, each, _question_line) for each in now.questions]),
            *group("Maybe", item_rows(self.session, now.maybe)),
            *group("Flagged mail", grave),
            *self.folded(
                NEW_SENDERS,
                mild,
                "Most of this is ordinary mail. It is listed so that you can check.",
            ),
        ]
        self.show_rows(rows, self._empty_state)

    def present(self) -> Offers:
        match [each.value for each in self.list.selected]:
            case [Question() as question]:
                return self._present_question(question)
            case [Reading() as reading]:
                return self._present_flagged(reading)
        return super().present()

    def _present_question(self, question: Question) -> Offers:
        answers = [
            Button(choice.label, partial(self._answer, [question], choice), key=str(number))
            for number, choice in enumerate(question.choices, 1)
        ]
        item = next((item for item in self.session.now.items if item.id == question.item_id), None)
        source = question.message_id or next(map(message_of, question.anchors), "")
        self.pane.present(
            Label(_question_line(question).title, Type.HEADING),
            Label(question.text),
            *([fact("circle", item.description)] if item else []),
            TIGHT,
            Flow(*answers),
            lower=self.pane.conversation if source else None,
        )
        if not source:
            return {}
        self.pane.conversation.open_at(source, question.anchors or (item.anchors if item else ()))
        return {Verb.OPEN_ORIGINAL: partial(outside.open_original, self.session, source)}

    def _present_flagged(self, reading: Reading) -> Offers:
        offers = self.message_offers(reading.message)
        self.pane.present(
            Label(f"Flagged mail from {reading.message.envelope.sender.label}", Type.HEADING),
            *(
                fact("flag", f"{FLAGS[kind]}.")
                for kind in dict.fromkeys(flag.kind for flag in reading.flags)
            ),
            TIGHT,
            Flow(*buttons(offers, Verb.OPEN_ORIGINAL, Verb.MUTE_SENDER)),
            lower=self.pane.conversation,
        )
        self.pane.conversation.open_at(reading.message.id)
        return offers

    def _empty_state(self) -> QWidget:
        text = (
            "Doubtful rows, conflicts and suspicious mail wait here, so that your lists stay short."
        )
        return self.good_news(Verb.REVIEW.icon, "Nothing to review", text)

    def _flag_line(self, reading: Reading) -> Line:
        envelope = reading.message.envelope
        kind = next((flag.kind for flag in serious(reading.flags)), FlagKind.UNKNOWN_SENDER)
        mild = kind is FlagKind.UNKNOWN_SENDER
        return Line(
            wording.dotted(envelope.sender.label, envelope.subject),
            FLAGS[kind],
            wording.day_of(reading.message.date, self.session.ws.clock),
            icon="user-plus" if mild else "shield-warning",
            icon_tone="muted" if mild else "warning",
        )

    def _answer(self, questions: list[Question], choice: Choice) -> None:
        ws = self.session.ws

        def answer() -> list[review.Answered]:
            with ws.record.atomic():
                return [review.answer(ws, question.id, choice.key) for question in questions]

        def undo(answers: list[review.Answered]) -> None:
            for answered in reversed(answers):
                review.undo_answer(ws, answered)

        self.session.act(f"Answered: {choice.label}", answer, undo)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        number, questions = event.key() - Qt.Key.Key_1, self.selected(Question)
        if not (questions and 0 <= number < min(9, len(questions[0].choices))):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            choice = questions[0].choices[number]
            self._answer([each for each in questions if choice in each.choices], choice)


def _question_line(question: Question) -> Line:
    title, icon = TOPICS.get(question.kind, ("A question for you", "question"))
    return Line(title, question.text, icon=icon, icon_tone="accent")
