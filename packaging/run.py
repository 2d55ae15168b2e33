"""Set up what is missing, then run Loose Ends with the arguments given."""

import subprocess
import sys

from environment import prepare, tool

if __name__ == "__main__":
    prepare()
    sys.exit(subprocess.run([tool("loose-ends"), *sys.argv[1:]]).returncode)
