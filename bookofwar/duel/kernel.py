"""Compiles the duel to a file of machine code: `python -m bookofwar.duel.kernel FILE`. `native` runs this once.

numba only translates here, with its optimiser off. LLVM then optimises the whole duel, with settings that suit dice.
"""

import sys
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from bookofwar.compiling import translation
from bookofwar.compiling.loader import ENTRY, this_machine
from bookofwar.compiling.records import record_type
from bookofwar.duel import blows, casting, dealing, dice, sizing, state, tactics, turns
from bookofwar.duel.dice import FLIP, STRIDE
from bookofwar.rules import formation

# LLVM likes to turn a choice of two values into a branch, which the processor cannot predict when dice decide it.
_FEW_BRANCHES = ("-disable-cgp-select2branch", "-x86-cmov-converter=false", "-instcombine-code-sinking=false")


@intrinsic  # type: ignore[untyped-decorator]
def _folded_product(typing: Any, first: Any, second: Any) -> Any:
    """The two halves of a 128-bit product, XORed."""

    def emit(context: Any, builder: Any, signature: Any, factors: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(*(builder.zext(factor, wide) for factor in factors))
        return builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), ir.IntType(64))

    return types.int64(types.int64, types.int64), emit


@intrinsic  # type: ignore[untyped-decorator]
def _times(typing: Any, size: Any, amount: Any) -> Any:
    """Unsigned and in 32 bits, without the corrections that Python's `//` needs."""

    def emit(context: Any, builder: Any, signature: Any, numbers: Any) -> Any:
        return builder.zext(builder.udiv(numbers[1], numbers[0]), ir.IntType(64))

    return types.int64(types.uint32, types.uint32), emit


def _draw(source: Any) -> Any:
    source.state = np.uint64(source.state) + np.uint64(STRIDE)
    return _folded_product(source.state, source.state ^ FLIP) & 0xFFFFFFFF


def _translated() -> Any:
    """The duel as an LLVM module, with one public function."""
    translation.replace(formation.times, lambda size, amount: _times(size, amount))
    translation.silence(state.tell)
    translation.replace(dice.draw, _draw)
    translation.share((casting, sizing))
    translation.share((blows, dealing, dice, state, tactics, turns), inline=True)
    arguments = tuple(numba.from_dtype(record_type(kind)) for kind in (dealing.Batch, turns.Alarm))
    entry = numba.njit(arguments, no_cpython_wrapper=True, **translation.OPTIONS)(dealing.play_batch)
    module = llvm.parse_assembly(entry.inspect_llvm(arguments))
    module.get_function(entry.overloads[arguments].fndesc.llvm_func_name).name = ENTRY
    for function in module.functions:
        if not function.is_declaration and function.name != ENTRY:
            function.linkage = "internal"
    return module


def machine_code() -> bytes:
    module, machine = _translated(), this_machine()
    for option in _FEW_BRANCHES:
        llvm.set_option("", option)
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False  # its loops are short
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(machine_code())
