"""The ledger stage: a small model finds the loose ends of each thread, and what settled them."""
