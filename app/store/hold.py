from app.store.shelf import Slot
from app.values.receipts import Hold

HOLD: Slot[Hold | None] = Slot("hold", None, Hold | None)
