"""The man-to-man simulations, compiled."""

from bookofwar.compiling.kernel import Kernel
from bookofwar.dnd import fight, long_melee
from bookofwar.rules import dice

_PACKAGES = ("rules", "battle")
_INLINE = ("bookofwar.rules.", "bookofwar.dnd.long_melee.")

LONG_MELEE = Kernel("variance", long_melee.play_fights, packages=_PACKAGES, twins=dice.TWINS, inline=_INLINE)
WHOLE_FIGHTS = Kernel("compare", fight.play_fights, packages=_PACKAGES, twins=dice.TWINS, inline=_INLINE)
