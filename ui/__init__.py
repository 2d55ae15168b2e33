"""The faces of the core: the window, the command line and the assistant door."""
