from datetime import datetime, timedelta

import pytest

from app.clock import Clock


@pytest.fixture
def travel(workspace):
    """Set the clock to `06-16 08:00`, or move it on by a timedelta's keywords."""

    def to(moment=None, **span):
        now = workspace.clock.now() + timedelta(**span)
        workspace.clock = Clock(datetime.fromisoformat(f"2026-{moment}-04:00") if moment else now)

    return to
