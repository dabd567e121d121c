"""The duel, compiled. Importing this imports numba."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from bookofwar import compiled
from bookofwar.duel import blows, casting, dealing, events, luck, sizing, state, tactics, turns
from bookofwar.duel.luck import FLIP, STRIDE


@intrinsic  # type: ignore[untyped-decorator]
def _folded_product(typing: Any, first: Any, second: Any) -> Any:
    """The two halves of a 128-bit product, XORed."""

    def emit(context: Any, builder: Any, signature: Any, factors: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(*(builder.zext(factor, wide) for factor in factors))
        return builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), ir.IntType(64))

    return types.int64(types.int64, types.int64), emit


def _draw(source: luck.Luck) -> int:
    source.state = np.uint64(source.state) + np.uint64(STRIDE)  # type: ignore[assignment]
    return _folded_product(source.state, source.state ^ FLIP) & 0xFFFFFFFF  # type: ignore[no-any-return]


def _play(duels: Any, trials: int, weights: Any, outcomes: Any, stop: Any) -> None:
    dealing.play_series(duels[0], trials, weights, outcomes, stop)


compiled.silence(state.tell)
compiled.replace(luck.draw, _draw)
_SELDOM = (casting, sizing)
_OFTEN = (blows, dealing, luck, state, tactics, turns)
compiled.share(_SELDOM)
compiled.share(_OFTEN, inline=True)
play_series = compiled.kernel(_play, name="duel", uses=(*_SELDOM, *_OFTEN, events), wait="about 20 seconds")
