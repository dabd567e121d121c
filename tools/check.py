"""Lint, type-check and test a clone: python3 tools/check.py [PYTEST ARGS]"""

import subprocess
import sys

from environment import ROOT, SCRIPTS, prepare

LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
# Each of these compiles a kernel, which the two test workers would otherwise both do.
SLOWEST_KERNEL = ["matchup", "border-watch", "orc-horde", "--battles", "1"]
OTHER_KERNELS = [
    ["duel", "Pikemen", "Ogres", "--trials", "1"],
    ["compare", "10 Pikemen", "10 Ogres", "--trials", "30"],
    ["variance", "--simulate", "100"],
]


def run(tool: str, *arguments: str) -> None:
    print(">", tool, *arguments, file=sys.stderr, flush=True)
    if status := subprocess.call([SCRIPTS / tool, *arguments], cwd=ROOT):
        sys.exit(status)


def start(*arguments: str) -> "subprocess.Popen[bytes]":
    """A failure is left for the tests to report."""
    return subprocess.Popen([SCRIPTS / "bookofwar", *arguments], stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    prepare(dev=True)
    slowest = start(*SLOWEST_KERNEL)
    try:
        for linter in LINTERS:
            run(*linter)
        for arguments in OTHER_KERNELS:
            start(*arguments).wait()
        slowest.wait()
    finally:
        slowest.kill()
    run("pytest", "-q", "-n", "2", "--dist", "worksteal", *sys.argv[1:])
