"""The sums and dates that each thread states."""

from app.store.shelf import Shelf
from app.values.conflicts import ThreadFigures

FIGURES = Shelf("figures", ThreadFigures)
