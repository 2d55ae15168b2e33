from app.store.shelf import Slot
from app.values.settings import Settings

SETTINGS = Slot("settings", Settings())
