"""The core: no Qt and no printing."""
