"""The captain's weights. `tools/tune_captain.py` finds them."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Temper:
    """How the captain weighs one thing against another. Each multiplies an expectation in points."""

    haste: float = 0.017  # of a unit's worth, for each turn's march toward its prey
    impatience: float = 0.21  # more haste for each turn in which nobody has fallen
    goad: float = 1.3  # more haste when outshot, and less when outshooting
    fire: float = 4.7
    fire_soon: float = 0.044
    incoming: float = 0.4
    danger: float = 1.0
    caution: float = 1.2  # a shooter's fear of a charge, beside other troops'
    shyness: float = 1.3  # more fear of everything, for a lone solo or a unit with a leader
    support: float = 0.095  # less danger for each friend near enough to help
    opening: float = 0.054  # a charge that it could make next turn
    charge: float = 1.5
    dash: float = 0.16  # of its worth, for any charge
    daring: float = 0.66  # the share of that dash which a shooter has
    rescue: float = 0.08  # of its worth, for charging an enemy that a friend is fighting
    exposure: float = 0.9  # to other enemies, after a charge
    ganging: float = 0.42  # the share of the blows that it expects from an enemy already in melee
    silencing: float = 0.12  # for the shots that a charge prevents
    line: float = 0.12  # of its worth, for each six inches ahead of the army
    masking: float = 1.5  # for standing in a friend's line of fire
    bad_ground: float = 0.01  # of its worth, for each extra inch that an inch costs there
    appetite: float = 1.5  # of an enemy's worth, when choosing prey
    stand_off: float = 1.0  # of its range, at which a shooter likes to stand
    detour: float = 5.4  # inches of march for each inch that it must go aside to pass a friend
    wheeling: float = 0.58  # for each inch that it will have to wheel
    turning: float = 0.43  # of a turn's march, for what is left after turning about
    interval: float = 1.5  # inches between units in the line of battle
    width: float = 0.35  # of the figures behind the front rank, which it brings up as it deploys
    fade: float = 0.24  # of each later turn of a melee
