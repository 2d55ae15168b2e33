from app.store.shelf import Shelf
from app.values.door import IntakeEntry

INTAKE = Shelf("intake", IntakeEntry)
