"""The promises that hold for the whole program, checked from outside it."""

import ast
import os
import shutil
import subprocess
import sys

import pytest

from tests.mailbox import NOW

# Python loads this in every process of ours, workers included.
WATCHER = """
import os, sys

def watch(event, arguments):
    looks_up = event.startswith(("socket.getaddr", "socket.gethostby", "socket.getnameinfo"))
    if looks_up or (event == "socket.__new__" and arguments[1] in (2, 10, 23, 30)):
        with open(os.environ["SOCKET_LOG"], "a") as log:
            print(event, file=log)

sys.addaudithook(watch)
"""

WINDOW = """
import sys
from PySide6.QtCore import QTimer
from ui.window.session import Session
from ui.main import main

def sync_then_quit(session, *arguments, sync=Session.sync, **options):
    from PySide6.QtWidgets import QApplication
    session.synced.connect(lambda *_: QTimer.singleShot(0, QApplication.exit))
    sync(session, *arguments, **options)

if __name__ == "__main__":
    Session.sync = sync_then_quit
    sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture
def sockets_of(tmp_path):
    """The IP sockets that a Python program opens. With strace, those of native code too."""
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    log, trace = tmp_path / "sockets.log", tmp_path / "trace.log"
    environment = {**os.environ, "PYTHONPATH": str(tmp_path), "SOCKET_LOG": str(log)}
    # The app has to switch the telemetry off by itself.
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    strace = shutil.which("strace")
    tracer = [strace, "-f", "--seccomp-bpf", "-e", "trace=socket", "-o", trace] if strace else []

    def run(*arguments):
        log.write_text("")
        trace.write_text("")
        command = [*tracer, sys.executable, *arguments]
        subprocess.run(command, env=environment, check=True, timeout=90)
        native = [line for line in trace.read_text().splitlines() if "AF_INET" in line]
        return log.read_text().splitlines() + native

    return run


def test_the_watch_on_sockets_sees_one(sockets_of):
    assert sockets_of("-c", "import socket; socket.socket().close()")


def test_sync_and_export_open_no_ip_socket(sockets_of, tmp_path):
    app = ["-m", "ui.main", "--demo", "--home", tmp_path / "home", "--now", NOW.isoformat()]
    assert sockets_of(*app, "sync") == []
    assert sockets_of(*app, "export", tmp_path / "packet") == []
    assert any((tmp_path / "packet" / "drafts").iterdir())


def test_the_window_and_its_sync_open_no_ip_socket(sockets_of, tmp_path):
    (script := tmp_path / "open_window.py").write_text(WINDOW)
    assert sockets_of(script, "--demo", "--home", tmp_path / "home") == []
    assert any((tmp_path / "home" / "backups").iterdir()), "no sync has finished"


def test_the_source_names_no_network_class_that_import_rules_cannot_see(pytestconfig):
    forbidden = {"QTcpSocket", "QTcpServer", "QUdpSocket", "QSslSocket", "QNetworkAccessManager"}
    forbidden |= {"urllib.request", "urlopen", "make_msgid", "open_connection"}
    for package in ("app", "locators", "parsers", "ui"):
        for path in (pytestconfig.rootpath / package).rglob("*.py"):
            nodes = list(ast.walk(ast.parse(path.read_bytes())))
            names = {getattr(n, key, None) for n in nodes for key in ("name", "attr", "module")}
            assert not names & forbidden, path
