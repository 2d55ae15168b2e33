"""The steps to Full Disk Access, for the first run and for a grant that was lost."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QWidget

from app.first_run.mail_access import APP, SETTINGS_PANE, grantee, is_locked, relaunch_command
from locators.access import Access, probe_apple_mail
from ui.window import outside
from ui.window.forms.groups import card, line
from ui.window.look.layouts import STRETCH, add, column, row
from ui.window.look.sheets import Sheet
from ui.window.look.theme import Type
from ui.window.look.widgets import Banner, Button, Label, Look
from ui.window.session import Session

PROBE_MS = 1000
TITLE = "Let Loose Ends read Apple Mail"
WHY = (
    "macOS keeps Mail’s files behind a switch called Full Disk Access, and never asks for it by"
    " itself. That switch opens more than mail, but Loose Ends reads only your mail and the list of"
    " your accounts. It cannot send, change your mail or go online."
)
LOST = (
    "macOS no longer lets it read Mail’s files, which can happen after an update. Your lists are"
    " kept, but they know nothing of newer mail, so no follow-up is drafted for these accounts."
)


class AccessGuide(QWidget):
    """Signals: `opened_settings`, and `answered` as soon as access is no longer denied."""

    opened_settings = Signal()
    answered = Signal()

    def __init__(self, home: Path, tried_before: bool) -> None:
        super().__init__()
        self._home = home
        program = grantee()
        self.open_settings = Button("Open System Settings", self._open_settings, Look.PRIMARY)
        why_that = (
            ""
            if program == APP
            else f"Loose Ends was started from {program}, so that is what macOS asks about."
            " Whatever else you run there gets the same access. "
        )
        steps = card(
            (
                line(
                    "Open Full Disk Access",
                    "It is in System Settings, under Privacy & Security.",
                    self.open_settings,
                    icon="number-circle-one",
                    tone="accent",
                ),
                line(
                    f"Turn on {program}",
                    f"{why_that}If it is not in the list, add it with the + button.",
                    icon="number-circle-two",
                    tone="accent",
                ),
                line(
                    "Come back here",
                    "This page goes on by itself. If it does not, "
                    + ("reopen the app" if program == APP else f"quit {program} and start again")
                    + ", and you will be back where you left off.",
                    *([Button("Quit and reopen", self._relaunch)] if program == APP else []),
                    icon="number-circle-three",
                    tone="accent",
                ),
            )
        )
        body = column(steps, on=self)
        if tried_before:
            stuck = (
                "Is the switch on already? After an update it can show as on and still not work."
                f" Select {program} in the list, remove it with the − button, and add it again."
            )
            body.addWidget(Banner(stuck))
        self._probe = QTimer(self, interval=PROBE_MS)
        self._probe.timeout.connect(self.check)
        self._probe.start()

    def check(self) -> None:
        if self.isVisible() and probe_apple_mail() is not Access.DENIED:
            self._probe.stop()
            self.answered.emit()

    def _open_settings(self) -> None:
        self.opened_settings.emit()
        QDesktopServices.openUrl(QUrl(SETTINGS_PANE))

    def _relaunch(self) -> None:
        self.opened_settings.emit()
        outside.start(relaunch_command(self._home))
        QApplication.quit()


def show_access_guide(session: Session, over: QWidget, then: Callable[[], object]) -> Sheet:
    sheet = Sheet(over, TITLE, width=52)
    guide = AccessGuide(session.ws.home, tried_before=True)
    guide.answered.connect(lambda: sheet.finish(then))
    later = row(STRETCH, Button("Not now", sheet.dismiss))
    add(sheet.body, Label(TITLE, Type.HEADING), Label(WHY, tone="muted"), guide, later)
    sheet.present(guide.open_settings)
    return sheet


def problem_banner(session: Session, over: QWidget, source: Path, problem: str) -> Banner:
    """Why a source is out of reach, and the next thing to try."""
    if is_locked(source):
        allow = Button("Allow access…", lambda: show_access_guide(session, over, session.sync))
        return Banner(problem, "warning", allow)
    return Banner(problem, "warning", Button("Try again", session.sync))
