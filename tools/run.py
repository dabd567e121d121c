"""Run `bookofwar` from a clone: python3 tools/run.py [ARGS]"""

import os
import subprocess
import sys

from environment import SCRIPTS, prepare

if __name__ == "__main__":
    prepare(dev=False)
    command = [str(SCRIPTS / "bookofwar"), *sys.argv[1:]]
    if os.name == "nt":  # its exec does not wait for the program
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
