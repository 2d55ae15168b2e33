"""One set of colours, type sizes and spacings, and the small widgets that are built from it."""
