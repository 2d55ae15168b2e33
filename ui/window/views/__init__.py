"""The views that are a list beside a detail pane."""
