"""The pane beside a list: why a row is there, what to do about it, and its conversation."""
