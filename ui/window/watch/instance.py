"""One window for each home. A second launch knocks on the first one's local socket."""

import os
import sys
from pathlib import Path

from filelock import FileLock, Timeout
from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from app.values.anchors import digest

LONGEST_SOCKET_PATH = 100
PATIENCE_MS = 2000


class Instance(QObject):
    """Signals: `knocked`, when the app is launched again on this home."""

    knocked = Signal()

    def __init__(self, home: Path) -> None:
        super().__init__()
        self._home = home.resolve()
        self._lock = FileLock(self._home / "window.lock")
        self._server = QLocalServer(self)
        self._server.newConnection.connect(self._answer)

    def claim(self) -> bool:
        """False if another window has this home, in which case it is asked to come forward."""
        self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            caller = QLocalSocket()
            caller.connectToServer(self._address())
            caller.waitForConnected(PATIENCE_MS)
            return False
        # A crash leaves the socket's file behind, but never the lock.
        QLocalServer.removeServer(self._address())
        self._server.listen(self._address())
        return True

    def move_to(self, home: Path) -> bool:
        """Claim another home in place of this one, as on leaving the demo."""
        self.release()
        self._home = home.resolve()
        self._lock = FileLock(self._home / "window.lock")
        return self.claim()

    def release(self) -> None:
        self._server.close()
        self._lock.release()

    def _address(self) -> str:
        """A bare name is a pipe on Windows, and a file in the temporary folder elsewhere."""
        path = self._home / "window.sock"
        if sys.platform == "win32" or len(os.fsencode(path)) > LONGEST_SOCKET_PATH:
            return f"loose-ends-{digest(str(self._home), length=16)}"
        return str(path)

    def _answer(self) -> None:
        """Nothing is read from the caller, so the socket can do no more than raise the window."""
        while self._server.hasPendingConnections():
            self._server.nextPendingConnection().deleteLater()
        self.knocked.emit()
