"""What the person has said of their rows, and what the record remembers of them."""

from app.store.shelf import Shelf
from app.values.items import Correction, Ending, Item, Note

# One entry is one act of the person, however many rows were selected.
CORRECTIONS = Shelf("corrections", tuple[Correction, ...])
OWN_ITEMS = Shelf("own_items", Item)
NOTES = Shelf("notes", Note)
# Under each of the row's anchors, as any of its messages may be deleted along with the answer.
SETTLED = Shelf("settled", Ending)
