"""Build this system's app into dist/, setting up what that needs."""

import shutil
import sys

from environment import install, prepare, tool
from installers import BUILD, BUNDLE, make_deb, make_dmg, make_windows_installer, run

if __name__ == "__main__":
    prepare("bundle")
    if sys.platform == "linux" and not shutil.which("objdump"):
        install(["apt-get", "install", "-y", "--no-install-recommends", "binutils"])
    run(tool("python"), BUNDLE / "icons.py", BUILD / "icons")
    run(tool("pyinstaller"), "--noconfirm", "--log-level=WARN", BUNDLE / "loose-ends.spec")
    {"darwin": make_dmg, "win32": make_windows_installer}.get(sys.platform, make_deb)()
