"""Which page of the first run comes next.

welcome > accounts > addresses > import
   Apple Mail denied: the steps to access come before the accounts
   nothing found: how to get mail onto this computer
"""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from app.demo.install import demo_home, install_demo
from app.errors import SourceError
from app.first_run import finding
from app.first_run.bookmark import bookmark, remember
from app.first_run.mail_access import is_locked
from app.values.coverage import Survey
from app.workspace import Workspace
from ui.window import outside
from ui.window.first_run import pages
from ui.window.first_run.access import AccessGuide
from ui.window.first_run.choices import AccountsPage, AddressesPage
from ui.window.first_run.importing import Importing
from ui.window.first_run.step import Step
from ui.window.forms.accounts import add_mail_buttons
from ui.window.look.layouts import clear, column
from ui.window.look.widgets import Button
from ui.window.session import Session


class FirstRun(QWidget):
    """Signals: `finished`, when there is a list to show."""

    finished = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._ws = session, session.ws
        self._found: Sequence[Survey] = ()
        self._body = column(on=self)
        self.page: Step
        if self._ws.settings.sources:
            self._show_lost_access()
            return
        self._show_welcome()
        if bookmark(self._ws).begun:
            self._look()

    def add(self, paths: Sequence[Path]) -> None:
        def added(problems: list[str]) -> None:
            if len(problems) < len(paths):
                remember(self._ws, asked_for_access=False)
                self._look()
            if problems:
                self._session.failed.emit(SourceError("\n\n".join(problems)))

        self._work(lambda ws: finding.add_paths(ws, paths), added)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(outside.dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self.add(outside.dropped_paths(event))

    def showEvent(self, event: QShowEvent) -> None:
        self.page.setFocus()

    def _show(self, page: Step, takes_drops: bool = True) -> None:
        clear(self._body)
        self.page = page
        self._body.addWidget(page)
        self.setAcceptDrops(takes_drops)
        page.show()
        page.setFocus()

    def _work[T](self, work: Callable[[Workspace], T], done: Callable[[T], object]) -> None:
        """The page waits meanwhile, so that nothing on it is asked for twice."""

        def resume(then: Callable[[], object]) -> None:
            self.page.setEnabled(True)
            self.page.setFocus()
            then()

        self.page.setEnabled(False)
        self._session.background(
            work,
            lambda result: resume(lambda: done(result)),
            lambda error: resume(lambda: self._session.failed.emit(error)),
        )

    def _show_welcome(self) -> None:
        self._show(pages.welcome(self._look, self._open_demo))

    def _look(self, again: bool = False) -> None:
        def show(found: list[Survey]) -> None:
            self._found = found
            denied = any(is_locked(one.path) for one in found)
            asked = bookmark(self._ws).asked_for_access
            if denied and (asked or len(found) == 1):
                self._show_access()
            elif found:
                self._show_accounts()
            else:
                self._show_nothing_found()
                if again:
                    self._session.toast("Still no mail here")

        remember(self._ws, begun=True)
        self._work(finding.look_around, show)

    def _show_nothing_found(self) -> None:
        page = pages.nothing_found(
            add_mail_buttons(self, self.add),
            lambda: self._look(again=True),
            self._open_demo,
            self._show_welcome,
            has_apple_mail=sys.platform == "darwin",
        )
        self._show(page)

    def _show_access(self) -> None:
        guide = AccessGuide(self._ws.home, bookmark(self._ws).asked_for_access)
        guide.opened_settings.connect(lambda: remember(self._ws, asked_for_access=True))
        guide.answered.connect(lambda: self._look())
        other = Button("I don’t use Apple Mail", self._show_nothing_found)
        if len(self._found) > 1:
            other = Button("Go on without Apple Mail", self._show_accounts)
        add_folder = add_mail_buttons(self, self.add)[0]
        self._show(pages.access_needed(guide, add_folder, other, self._show_welcome))

    def _show_lost_access(self) -> None:
        def regained() -> None:
            self._session.sync()
            self.finished.emit()

        guide = AccessGuide(self._ws.home, tried_before=True)
        guide.answered.connect(regained)
        self._show(pages.access_lost(guide, self.finished.emit), takes_drops=False)

    def _show_accounts(self) -> None:
        def drop(path: Path) -> None:
            finding.drop_path(self._ws, path)
            self._look()

        remember(self._ws, asked_for_access=False)
        page = AccountsPage(
            self._ws,
            self._found,
            add_mail_buttons(self, self.add),
            allow=self._show_access,
            drop=drop,
            back=self._show_welcome,
            onward=self._show_addresses,
        )
        self._show(page)

    def _show_addresses(self) -> None:
        found = self._found
        page = AddressesPage(
            self._ws,
            found,
            again=self._show_addresses,
            back=self._show_accounts,
            onward=lambda: self._work(lambda ws: finding.finish(ws, found), self._import),
        )
        self._show(page)

    def _import(self, _: None) -> None:
        page = Importing(self._session, self._look, self.finished.emit)
        self._show(page, takes_drops=False)
        page.start()

    def _open_demo(self) -> None:
        def install(ws: Workspace) -> None:
            with Workspace(demo_home(), ws.clock) as demo:
                install_demo(demo)

        self._work(install, lambda _: self._session.reopen(demo_home()))
