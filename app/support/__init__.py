"""What goes with a bug report or the About box: the log, diagnostics and licences."""
