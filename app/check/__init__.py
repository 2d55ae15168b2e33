"""The check of the record, and the hold that a failure opens."""
