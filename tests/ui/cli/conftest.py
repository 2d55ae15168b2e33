import json
from dataclasses import dataclass

import pytest

from tests.mailbox import NOW
from ui.main import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, tmp_path):
    """Runs a command on the same home as the `workspace` fixture."""

    def run(*arguments):
        common = ["--home", str(tmp_path / "home"), "--now", NOW.isoformat()]
        try:
            status = main([*common, *map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run
