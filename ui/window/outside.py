"""The ways out of the window: the mail client, the clipboard, and files."""

import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QProcess, QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from app.errors import RefusedError
from ui.window.session import Session


def start(argv: Sequence[str]) -> None:
    with _system_libraries():
        started, _ = QProcess.startDetached(argv[0], list(argv[1:]))
    if not started:
        raise RefusedError(f"{argv[0]} could not be started. Check that it is installed.")


@contextmanager
def _system_libraries() -> Generator[None]:
    """On Windows a program that the bundle starts would look for its libraries in the bundle."""
    if sys.platform == "win32" and (bundle := getattr(sys, "_MEIPASS", None)):
        import ctypes

        ctypes.windll.kernel32.SetDllDirectoryW(None)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetDllDirectoryW(bundle)
    else:
        yield


def open_original(session: Session, message_id: str) -> None:
    from app.queue import handoff

    if session.ws.settings.demo:
        session.toast("The demo’s mail is invented, so your mail client does not have it")
        return
    session.background(lambda ws: start(handoff.open_original(ws, message_id)), lambda _: None)


def copy(text: str) -> None:
    QGuiApplication.clipboard().setText(text)


def show_folder(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


def dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def choose_file(over: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = _dialog(over, title, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_folder(over: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = _dialog(over, title, then)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def choose_destination(
    over: QWidget, title: str, name: str, then: Callable[[Path], object]
) -> None:
    dialog = _dialog(over, title, then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(name)
    dialog.open()


def _dialog(over: QWidget, title: str, then: Callable[[Path], object]) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(over.window(), title, documents)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda path: then(Path(path)))
    return dialog
