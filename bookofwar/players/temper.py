"""The captain's weights. `tools/tune_captain.py` finds them."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Temper:
    """How the captain weighs one thing against another. Each multiplies an expectation in points."""

    haste: float = 0.022  # of a unit's worth, for each turn's march toward its prey
    impatience: float = 0.38  # more haste for each turn in which nobody has fallen
    goad: float = 1.1  # more haste when outshot, and less when outshooting
    fire: float = 3.3
    fire_soon: float = 0.07
    incoming: float = 0.48
    danger: float = 0.65
    support: float = 0.23  # less danger for each friend near enough to help
    opening: float = 0.05  # a charge that it could make next turn
    charge: float = 1.0
    dash: float = 0.16  # of its worth, for any charge
    exposure: float = 0.49  # to other enemies, after a charge
    ganging: float = 0.28  # the share of the blows that it expects from an enemy already in melee
    silencing: float = 0.2  # for the shots that a charge prevents
    line: float = 0.18  # of its worth, for each six inches ahead of the army
    masking: float = 1.7  # for standing in a friend's line of fire
    bad_ground: float = 0.011  # of its worth, for each extra inch that an inch costs there
    appetite: float = 1.3  # of an enemy's worth, when choosing prey
    stand_off: float = 0.7  # of its range, at which a shooter likes to stand
    detour: float = 2.0  # inches of march for each inch that it must go aside to pass a friend
    wheeling: float = 0.6  # for each inch that it will have to wheel
    turning: float = 0.6  # of a turn's march, for what is left after turning about
    interval: float = 1.5  # inches between units in the line of battle
    width: float = 0.2  # of the figures behind the front rank, which it brings up as it deploys
    fade: float = 0.35  # of each later turn of a melee
