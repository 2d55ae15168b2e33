from datetime import date

import pytest

from app.evidence import reader, stage
from app.importing import stage as importing
from app.importing.sources import add_sources
from app.values.progress import unheard
from tests.mailbox import id_of


@pytest.fixture
def read(mailbox, workspace):
    """Run the stages up to evidence, and give the reading of a message."""

    def run(mail):
        add_sources(workspace, [mailbox.root])
        workspace.change_settings(since=date(2026, 3, 1))
        importing.run(workspace, unheard)
        stage.run(workspace, unheard)
        return reader.reading(workspace, id_of(mail))

    return run
