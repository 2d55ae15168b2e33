"""Where the frozen program starts."""

import multiprocessing
import os
import sys

if __name__ == "__main__":
    if sys.platform == "linux":
        # The mail client that we launch must load its own libraries, not the bundle's.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    # So each process of ours, a relaunch or a worker, sets itself up afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    multiprocessing.freeze_support()

    from ui.main import main

    sys.exit(main())
