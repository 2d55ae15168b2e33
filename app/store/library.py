"""sqlite-utils, without the cost of what it imports on the side."""

import sys

# WORKAROUND: it loads numpy only to know its column types, which doubles each command's start-up.
_hidden = "numpy" not in sys.modules
if _hidden:
    sys.modules["numpy"] = None  # type: ignore[assignment]
try:
    from sqlite_utils import Database as Library
finally:
    if _hidden:
        del sys.modules["numpy"]

__all__ = ["Library"]
