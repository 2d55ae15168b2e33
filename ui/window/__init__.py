"""The window. All Qt is in this package."""
