"""The Activity view: what was read, and all that was done."""
