"""Open the window on a home."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from app.clock import Clock
from app.errors import DamagedRecordError, LooseEndsError
from app.support.log import start_log
from app.workspace import Workspace
from ui.window.look import theme
from ui.window.session import Session
from ui.window.shell.main_window import MainWindow
from ui.window.watch.instance import Instance
from ui.window.watch.watch import Watch

# The first sync starts a process, which can wait until the window is up.
FIRST_SYNC_MS = 200


def run(home: Path, clock: Clock, in_tray: bool = False) -> int:
    app = application()
    instance = Instance(home)
    if not instance.claim():
        return 0
    start_log(home)
    if not (ws := _open_or_restore(home, clock)):
        return 1
    session = Session(ws)
    window = MainWindow(session)
    watch = Watch(session, window)

    def watch_anew() -> None:
        nonlocal watch
        watch.stop()
        watch = Watch(session, window)
        start_log(session.ws.home)
        if instance.move_to(session.ws.home):
            watch.start()
        else:
            app.quit()

    def stop() -> None:
        watch.stop()
        session.close()
        instance.release()

    sys.excepthook = lambda _, error, __: window.report(error)
    session.reopened.connect(watch_anew)
    instance.knocked.connect(lambda: watch.raise_window())
    app.aboutToQuit.connect(stop)
    if not (in_tray and watch.stays_in_tray):
        window.show()
    QTimer.singleShot(FIRST_SYNC_MS, window, lambda: watch.start())
    return app.exec()


def application() -> QApplication:
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("Loose Ends")
    app.setDesktopFileName("loose-ends")
    app.setWindowIcon(QIcon(str(theme.ICONS / "loose-ends.svg")))
    theme.follow_system(app)
    # Qt lets go of the interpreter at many calls, and would wait long for a busy worker at each.
    sys.setswitchinterval(0.0005)
    return app


def _open_or_restore(home: Path, clock: Clock) -> Workspace | None:
    try:
        return Workspace(home, clock)
    except DamagedRecordError as error:
        from app.backups import backups, restore_over_damage

        latest = next(iter(backups(home)), None)
        remedy = "Restore the latest backup" if latest else "Start a new record"
        if not _ask(
            f"{error}\n\nYour mail is untouched, and the damaged file will be kept.", remedy
        ):
            return None
        restore_over_damage(home, clock, latest.path if latest else None)
        return Workspace(home, clock)
    except LooseEndsError as error:
        # Someone who double-clicked the app has no terminal to read this in.
        if QApplication.platformName() != "offscreen":
            _ask(str(error))
        raise


def _ask(text: str, remedy: str = "") -> bool:
    box = QMessageBox(QMessageBox.Icon.Warning, "Loose Ends", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.addButton("Quit", QMessageBox.ButtonRole.RejectRole)
    agree = box.addButton(remedy, QMessageBox.ButtonRole.AcceptRole) if remedy else None
    box.exec()
    return agree is not None and box.clickedButton() is agree
