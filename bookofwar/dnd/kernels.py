"""The man-to-man simulations, compiled. Importing this imports numba."""

import functools
from collections.abc import Callable
from typing import Any

from bookofwar.battle.attacks import losses
from bookofwar.compiling import translation
from bookofwar.dnd import fight, fight_state, long_melee, man_by_man, man_to_man
from bookofwar.rules.hitting import Attack

translation.share([long_melee, man_to_man], inline=True)
translation.share([losses, fight, man_by_man])


def _long_melee(runs: Any, attack: Attack, first: int, front: Any, counts: Any, sums: Any) -> None:
    long_melee.play_fights(runs[0], attack, first, front, counts, sums)


def _whole_fights(fights: Any, first: int, first_men: Any, second_men: Any, outcomes: Any) -> None:
    fight.play_fights(fights[0], first, first_men, second_men, outcomes)


@functools.cache
def long_melee_kernel() -> Callable[..., None]:
    return translation.kernel(_long_melee, name="variance", uses=(losses, long_melee, man_to_man), wait="a few seconds")


@functools.cache
def whole_fight_kernel() -> Callable[..., None]:
    uses = (losses, fight, fight_state, man_by_man, man_to_man)
    return translation.kernel(_whole_fights, name="compare", uses=uses, wait="about 10 seconds")
