"""Compiles plain functions with numba. Importing this costs about half a second, so only kernels do."""

import hashlib
import inspect
import logging
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import overload, register_jitable

from bookofwar import records
from bookofwar.rules import dice, formation, hitting, magic, melee, missiles, morale, terrain, troops, weather

F = TypeVar("F", bound=Callable[..., Any])

RULES = (dice, formation, hitting, magic, melee, missiles, morale, terrain, troops, weather)
# Kernels allocate nothing, so reference counting (_nrt) can go; it would cost more than the rules do.
OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_log = logging.getLogger(__name__)
_known: set[Callable[..., Any]] = set()


def replace(function: Callable[..., Any], twin: Callable[..., Any]) -> None:
    """Make compiled code call `twin` in place of `function`."""
    _known.add(function)
    overload(function, strict=False, jit_options=OPTIONS | {"forceinline": True})(lambda *arguments: twin)


def silence(function: Callable[[Any, Any], None]) -> None:
    """Make a function that only keeps a log do nothing in compiled code."""
    replace(function, lambda a, b: None)


def share(modules: Iterable[ModuleType], *, inline: bool = False) -> None:
    """Let compiled code call every function of these modules. Python callers are not affected."""
    for module in modules:
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__ and function not in _known:
                _known.add(function)
                register_jitable(forceinline=inline, **OPTIONS)(function)


def kernel(function: F, *, name: str, uses: Iterable[ModuleType], wait: str) -> F:
    """Compile `function` on first call, free of the GIL, and cache it on disk.

    numba's own cache misses edits to callees, so the folder is named by a hash of the rules, of the modules in
    `uses` and of the function's own. `wait` says how long a first compile takes.
    """
    sources: list[Any] = [*RULES, records, *uses, function, kernel]
    text = b"".join(Path(inspect.getfile(source)).read_bytes() for source in sources)
    digest = hashlib.sha256(text + numba.__version__.encode()).hexdigest()[:16]
    folder = Path(os.environ.get("BOOKOFWAR_CACHE") or platformdirs.user_cache_dir("bookofwar")) / f"{name}-{digest}"
    if not any(folder.rglob("*.nbc")):
        _log.warning("Compiling the %s kernel. This takes %s, and happens once.", name, wait)
    numba.config.CACHE_DIR = str(folder)
    return cast(F, numba.njit(cache=True, nogil=True, **OPTIONS)(function))


silence(dice.remember)
share(RULES, inline=True)
