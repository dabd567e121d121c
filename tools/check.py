"""Lint, type-check and test a clone: python3 tools/check.py [PYTEST ARGS]"""

import subprocess
import sys

from environment import ROOT, SCRIPTS, prepare

CHECKS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    ["pytest", "-q", "-n", "2", *sys.argv[1:]],
]

if __name__ == "__main__":
    prepare(dev=True)
    for tool, *arguments in CHECKS:
        print(">", tool, *arguments, file=sys.stderr, flush=True)
        if status := subprocess.call([str(SCRIPTS / tool), *arguments], cwd=ROOT):
            sys.exit(status)
