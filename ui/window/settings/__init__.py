"""The Settings view, a page a topic."""
