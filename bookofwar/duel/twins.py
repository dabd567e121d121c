"""What the duel's kernel runs in place of two Python functions. Only the compiling process imports this."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from bookofwar.duel.dice import FLIP, STRIDE, Stream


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


def times(size: int, amount: int) -> int:
    return int(_times(size, amount))


def draw(stream: Stream) -> int:
    stream.state = int(np.int64(np.uint64(stream.state) + np.uint64(STRIDE)))
    return int(_folded_product(stream.state, stream.state ^ FLIP)) & 0xFFFFFFFF
