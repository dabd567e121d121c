"""A unit's ranks, files and damage pool. Lengths here are in quarter inches, as base widths are."""

import math

from bookofwar.rules.ruleset import Rules
from bookofwar.rules.troops import Troops

QUARTERS_PER_INCH = 4


def times(size: int, amount: int) -> int:
    """How many times `size` goes into `amount`. The duel's kernel has a faster way to find it."""
    return amount // size


def default_files(figures: int) -> int:
    return min(figures, 5) if figures <= 15 else int(math.sqrt(2 * figures))


def ranks(figures: int, files: int) -> int:
    """A last rank counts once it is half full."""
    return times(2 * files, 2 * figures + files)


def base_depth(troops: Troops) -> int:
    return 2 * troops.width if troops.mounts else troops.width


def unit_width(troops: Troops, files: int) -> int:
    return files * troops.width


def unit_depth(troops: Troops, figures: int, files: int) -> int:
    return ranks(figures, files) * base_depth(troops)


def perimeter(troops: Troops, figures: int, files: int) -> int:
    return 2 * (unit_width(troops, files) + unit_depth(troops, figures, files))


def files_to_wrap(rules: Rules, troops: Troops, figures: int, files: int, enemy_perimeter: int) -> int:
    """The files of a unit that spreads out in melee for as long as more of it could fight."""
    second_rank, narrower = 2 * figures >= 3 * files, unit_width(troops, files) < enemy_perimeter
    wider = min(figures, files + rules.files_added_in_melee)
    return wider if second_rank & narrower else files


def casualties(troops: Troops, figures: int, pool: int) -> tuple[int, int]:
    """The figures that a pool of damage removes, and the damage that carries over."""
    lost = min(figures, times(troops.health, pool))
    return lost, pool - lost * troops.health if lost < figures else 0


def regenerated(troops: Troops, figures: int, pool: int) -> int:
    """The damage pool after an enemy turn."""
    return max(0, pool - figures) if troops.regeneration else pool
