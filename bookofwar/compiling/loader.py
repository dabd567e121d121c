"""Loads the compiled duel. That takes a tenth of the time that importing numba would, so only `kernel` imports it."""

import ctypes
import functools
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from bookofwar.compiling.cache import announce_compile, kernel_folder
from bookofwar.errors import BadInput

ENTRY = "play_batch"
_PACKAGE = Path(__file__).parents[1]
_COMPILED = ("blows", "casting", "dealing", "events", "kernel", "dice", "sizing", "state", "tactics", "turns")
# numba's calling convention: a status, from places for the result and for an exception, and then the arguments.
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 4)


def this_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(), features=llvm.get_host_cpu_features().flatten(), opt=3, jit=True
    )


def _compile(path: Path) -> None:
    """In a process of its own, which Ctrl-C can stop, and whose numba settings touch no other kernel."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        drafts = tempfile.TemporaryDirectory(dir=path.parent)
    except OSError as error:
        raise BadInput(
            f"{path.parent}: {error.strerror}. Set BOOKOFWAR_CACHE to a folder that can be written."
        ) from error
    announce_compile("duel", "about 15 seconds")
    with drafts as folder:
        draft = Path(folder, path.name).absolute()
        command = [sys.executable, "-m", "bookofwar.duel.kernel", str(draft)]
        run = subprocess.run(command, cwd=_PACKAGE.parent, env=os.environ | {"NUMBA_OPT": "0"}, capture_output=True)
        if run.returncode:
            raise RuntimeError(f"the duel kernel did not compile:\n{run.stderr.decode(errors='replace')}")
        draft.replace(path)


@functools.cache
def _engine() -> Any:
    sources = [_PACKAGE / "duel" / f"{name}.py" for name in _COMPILED]
    maker = f"{llvm.llvm_version_info} {llvm.get_host_cpu_name()} {llvm.get_host_cpu_features().flatten()}"
    path = kernel_folder("duel", sources, maker) / "duel.o"
    if not path.exists():
        _compile(path)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_machine())
    engine.add_object_file(str(path))
    engine.finalize_object()
    return engine


def load() -> Callable[[Any, Any], None]:
    """`dealing.play_batch` for packed records, free of the GIL."""
    function = _SIGNATURE(_engine().get_function_address(ENTRY))

    def play_batch(batch: Any, alarm: Any) -> None:
        unused = ctypes.byref(ctypes.c_void_p())
        if function(unused, unused, batch.ctypes.data, alarm.ctypes.data):
            raise RuntimeError("the duel kernel raised an exception")

    return play_batch
