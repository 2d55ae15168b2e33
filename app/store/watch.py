"""What the watch and the first run remember."""

from datetime import date

from app.store.shelf import Slot
from app.values.watch import Bookmark, Told

TOLD = Slot("watch.told", Told())
FULL_PASS_NIGHT = Slot("watch.full_pass", date.min)
BOOKMARK = Slot("first_run", Bookmark())
