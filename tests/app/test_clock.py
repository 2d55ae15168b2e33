from datetime import datetime

import pytest

from app.clock import Clock


class OnWindows(datetime):
    def astimezone(self, tz=None):
        if tz is None and self.timestamp() < 86_400:
            raise OSError(22, "Invalid argument")
        return super().astimezone(tz)


@pytest.mark.parametrize("text", ["1970-01-01T00:00Z", "1904-01-01T09:00+01:00"])
def test_mail_from_before_the_epoch_has_a_local_time_on_windows_too(text):
    moment = OnWindows.fromisoformat(text)
    assert Clock().local(moment) == moment
