"""What the watch remembers."""

from datetime import date

from app.store.shelf import Slot
from app.values.watch import Told

TOLD = Slot("watch.told", Told())
FULL_PASS_NIGHT = Slot("watch.full_pass", date.min)
