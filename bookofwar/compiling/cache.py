"""Where compiled kernels are kept."""

import contextlib
import hashlib
import logging
import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from bookofwar.errors import BadInput

_PACKAGE = Path(__file__).parents[1]
_log = logging.getLogger(__name__)


def kernel_folder(name: str, sources: Iterable[Path], compiler: str) -> Path:
    """It is named by a hash of the rules and of `sources`, so that an edit to any of them compiles afresh."""
    shared = [*sorted((_PACKAGE / "rules").glob("*.py")), *sorted((_PACKAGE / "compiling").glob("*.py"))]
    text = b"".join(path.read_bytes() for path in (*shared, *sources))
    digest = hashlib.sha256(text + compiler.encode()).hexdigest()[:16]
    return _cache() / f"{name}-{digest}"


def _cache() -> Path:
    """An account with no home of its own may still be able to write beside the package."""
    chosen = os.environ.get("BOOKOFWAR_CACHE")
    folders = [Path(chosen)] if chosen else [platformdirs.user_cache_path("bookofwar"), _PACKAGE / "__pycache__"]
    for folder in folders:
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    raise BadInput(f"{folders[0]}: cannot write the cache. Set BOOKOFWAR_CACHE to a folder that can be written.")


def announce_compile(name: str, wait: str) -> None:
    _log.warning("Compiling the %s kernel. This takes %s, and happens once.", name, wait)
