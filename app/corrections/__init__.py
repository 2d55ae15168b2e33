"""The ledger as the person sees it, and the changes that they make to it."""
