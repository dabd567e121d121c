"""Where compiled kernels are kept."""

import hashlib
import logging
import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
_log = logging.getLogger(__name__)


def kernel_folder(name: str, sources: Iterable[Path], compiler: str) -> Path:
    """It is named by a hash of the rules and of `sources`, so that an edit to any of them compiles afresh."""
    shared = [*sorted((_PACKAGE / "rules").glob("*.py")), _PACKAGE / "records.py", _PACKAGE / "compiled.py"]
    text = b"".join(path.read_bytes() for path in (*shared, *sources))
    digest = hashlib.sha256(text + compiler.encode()).hexdigest()[:16]
    return Path(os.environ.get("BOOKOFWAR_CACHE") or platformdirs.user_cache_dir("bookofwar")) / f"{name}-{digest}"


def announce_compile(name: str, wait: str) -> None:
    _log.warning("Compiling the %s kernel. This takes %s, and happens once.", name, wait)
