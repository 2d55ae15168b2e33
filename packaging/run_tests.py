"""Set up what is missing, then run the tests. Arguments go to pytest."""

import subprocess
import sys

from environment import ROOT, prepare, tool

if __name__ == "__main__":
    prepare("dev")
    sys.exit(subprocess.run([tool("pytest"), *sys.argv[1:]], cwd=ROOT).returncode)
