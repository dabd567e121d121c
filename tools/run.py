"""Run `bookofwar` from a clone: python3 tools/run.py [ARGS]"""

import os
import signal
import subprocess
import sys

from environment import SCRIPTS, prepare

if __name__ == "__main__":
    try:
        prepare(dev=False)
    except KeyboardInterrupt:
        sys.exit(130)
    command = [str(SCRIPTS / "bookofwar"), *sys.argv[1:]]
    if os.name == "nt":  # its exec does not wait for the program
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches both, and is the program's to answer
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
