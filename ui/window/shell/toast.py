"""A short line on what was just done, with a way to undo it."""

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from ui.window.look.layouts import row
from ui.window.look.plain import one_line
from ui.window.look.theme import MARGIN, WIDE, Type, em
from ui.window.look.widgets import Button, Label, Look, Surface
from ui.window.session import Session
from ui.window.verbs import Verb

SHOWN_MS = 5000


class Toast(Surface):
    def __init__(self, over: QWidget, session: Session) -> None:
        super().__init__("toast")
        self.setParent(over)
        self._over = over
        self.label = Label("", Type.ROW, wrap=False)
        self.label.setMinimumHeight(em(2.2))
        self._undo = Button("Undo", session.undo, Look.PRIMARY, key=Verb.UNDO.key)
        self._undo.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._line = row(self.label, self._undo, gap=WIDE, on=self)
        self._timer = QTimer(self, interval=SHOWN_MS, singleShot=True)
        self._timer.timeout.connect(self.hide)
        session.toasted.connect(self.say)
        over.installEventFilter(self)
        self.hide()

    def say(self, text: str, can_undo: bool) -> None:
        if not text:
            self.hide()
            return
        room = self._over.width() - em(14)
        metrics = self.label.fontMetrics()
        self.label.setText(metrics.elidedText(one_line(text), Qt.TextElideMode.ElideRight, room))
        self._undo.setVisible(can_undo)
        self._line.setContentsMargins(WIDE, 6, 6 if can_undo else WIDE, 6)
        self.show()
        self.adjustSize()
        self._place()
        self.raise_()
        self._timer.start()
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(self, text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        # High enough to leave the buttons at the foot of Drafts uncovered.
        top = self._over.height() - self.height() - MARGIN - em(3.2)
        self.move((self._over.width() - self.width()) // 2, top)
