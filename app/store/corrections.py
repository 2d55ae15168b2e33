"""What the person has said of their rows, and what the record remembers of them."""

from app.store.shelf import Shelf
from app.values.items import Correction, Ending, Item, Note

# One entry is one act of the person, however many rows were selected.
CORRECTIONS = Shelf("corrections", tuple[Correction, ...])
OWN_ITEMS = Shelf("own_items", Item)
NOTES = Shelf("notes", Note)
# By the anchor of the row's last sentence, so that a later chaser opens it again.
SETTLED = Shelf("settled", Ending)
