"""The pages that lead from a first launch to the first list."""
