import pytest

from app.errors import RefusedError
from app.preferences import choose_entry, typed_address, typed_sender
from app.store import events


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        (" Pat@Example.com ", "pat@example.com"),
        ("Pat Ng <pat@example.com>", "pat@example.com"),
        ("@Example.com", "@example.com"),
        ("example.co.uk", "@example.co.uk"),
        ("*@example.com", "@example.com"),
    ],
)
def test_a_sender_can_be_typed_in_the_usual_ways(typed, entry):
    assert typed_sender(typed) == entry


@pytest.mark.parametrize("typed", ["", "Pat", "pat@", "@", "pat@host", "a@b.example, c@d.example"])
@pytest.mark.parametrize("read", [typed_address, typed_sender])
def test_anything_else_is_refused(read, typed):
    with pytest.raises(RefusedError, match="Type one address"):
        read(typed)


def test_a_change_is_on_the_record_once_and_without_its_value(workspace):
    for _ in range(2):
        choose_entry(workspace, "never_chase", "pat@example.com", listed=True)
    [event] = events.latest(workspace.record, 5)
    assert (event.actor, event.reason) == ("person", "never chase")
