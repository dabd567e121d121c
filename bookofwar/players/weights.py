"""The captain's weights. `tools/tune_captain.py` finds them."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Weights:
    """How the captain weighs one thing against another. Each multiplies an expectation in points."""

    haste: float = 0.011  # of a unit's worth, for each turn's march toward its prey
    impatience: float = 0.19  # more haste for each turn in which nobody has fallen
    goad: float = 1.2  # more haste when outshot, and less when outshooting
    rally: float = 0.18  # more haste when its whole army is in melee, and so in proportion
    fire: float = 4.4
    fire_soon: float = 0.038
    incoming: float = 0.46
    danger: float = 0.88
    caution: float = 0.79  # a shooter's fear of a charge, beside other troops'
    shyness: float = 0.97  # more fear of everything, for a lone solo or a unit with a leader
    support: float = 0.1  # less danger for each friend near enough to help
    opening: float = 0.062  # a charge that it could make next turn
    charge: float = 1.5
    dash: float = 0.24  # of its worth, for any charge
    daring: float = 0.64  # the share of that dash which a shooter has
    rescue: float = 0.075  # of its worth, for charging an enemy that a friend is fighting
    exposure: float = 0.79  # to other enemies, after a charge
    ganging: float = 0.41  # the share of the blows that it expects from an enemy already in melee
    silencing: float = 0.12  # for the shots that a charge prevents
    line: float = 0.09  # of its worth, for each six inches ahead of the army
    masking: float = 1.7  # for standing in a friend's line of fire
    bad_ground: float = 0.015  # of its worth, for each extra inch that an inch costs there
    going: float = 2.4  # inches of march for each extra inch that an inch costs just ahead
    appetite: float = 1.8  # of an enemy's worth, when choosing prey
    stand_off: float = 0.74  # of its range, at which a shooter likes to stand
    detour: float = 5.2  # inches of march for each inch that it must go aside to pass a friend
    wheeling: float = 0.61  # for each inch that it will have to wheel
    turning: float = 0.56  # of a turn's march, for what is left after turning about
    poise: float = 0.3  # of its worth, for facing neither its goal nor the nearest enemy
    nerve: float = 0.1  # of its worth, for giving ground when it has no missiles
    interval: float = 1.6  # inches between units in the line of battle
    width: float = 0.35  # of the figures behind the front rank, which it brings up as it deploys
    fade: float = 0.32  # of each later turn of a melee
