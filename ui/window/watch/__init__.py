"""Keeping watch from the window and the tray."""
