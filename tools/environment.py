"""The project's own virtual environment, made on first use and refreshed when pyproject.toml changes."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]


def prepare(*, dev: bool) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be the one that starts this script
        sys.exit("Book of War needs Python 3.11 or later.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / ("installed-dev" if dev else "installed")
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Book of War into {VENV} (once; a minute or two)...", file=sys.stderr)
    if not VENV.exists() or not any(SCRIPTS.glob("pip*")):
        venv.create(VENV, with_pip=True)
    install = [str(SCRIPTS / "python"), *PIP, "install", "--editable", ".[dev]" if dev else "."]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_text(wanted)
    (VENV / "installed").write_text(wanted)
