"""The refusals found in each thread, and the files that the person added to each dispute."""

from app.store.shelf import Shelf
from app.values.disputes import CaseFile, Refusal

REFUSALS = Shelf("refusals", tuple[Refusal, ...])
CASE_FILES = Shelf("cases", tuple[CaseFile, ...])
