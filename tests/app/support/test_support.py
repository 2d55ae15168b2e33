import logging

import pytest

from app.support.diagnostics import diagnostics
from app.support.licences import libraries, licence_text
from app.support.log import LARGEST_BYTES, LOGGERS, log_path, start_log


@pytest.fixture
def log(workspace, monkeypatch):
    for name in LOGGERS:
        monkeypatch.setattr(logging.getLogger(name), "handlers", [])
        monkeypatch.setattr(logging.getLogger(name), "propagate", False)
    start_log(workspace.home)
    return logging.getLogger("app.somewhere")


def test_diagnostics_tell_where_a_fault_was_and_nothing_of_the_mail(mailbox, workspace, log):
    mail = mailbox.received(
        "06-10", "The biopsy is on Friday.", subject="Oncology", folder="Clinic"
    )
    mailbox.sync()
    try:
        int(mail.get_content())
    except ValueError:
        log.exception("Could not read %s of %d bytes", mail["Subject"], 24)
    report = diagnostics(workspace, "Qt")
    assert "Messages: 1" in report and "of 24 bytes\nValueError" in report
    assert "test_support.py" in report
    private = ("biopsy", "Oncology", "Clinic", "Priya", "robin", "vale", str(mailbox.root))
    assert not [word for word in private if word in report]


def test_the_log_does_not_grow_without_bound(workspace, log):
    for _ in range(100):
        log.info("." * 10_000)
    files = list(workspace.home.glob(f"{log_path(workspace.home).name}*"))
    assert LARGEST_BYTES / 2 < sum(file.stat().st_size for file in files) <= 2 * LARGEST_BYTES


def test_licences_cover_what_ships_and_not_the_tools():
    found = {library.name.lower(): library for library in libraries()}
    assert {"qt", "python", "onnxruntime", "numpy", "lxml"} <= found.keys()
    assert "pytest" not in found
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in licence_text(found["qt"])
    assert "Permission is hereby granted" in licence_text(found["platformdirs"])
