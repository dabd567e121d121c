"""A cost for converted monsters, found by duels."""

from collections.abc import Sequence
from dataclasses import replace

from bookofwar.dnd.conversion import Conversion, Step
from bookofwar.duel.arena import Arena
from bookofwar.duel.prices import price
from bookofwar.rules.troops import Troops


def priced(conversion: Conversion, arena: Arena, against: Sequence[Troops], trials: int) -> Conversion:
    """A type with no fair price stays unpriced, with a note."""
    found = price(arena, conversion.troops, against, trials=trials)
    if found.price is None or found.range is None:
        note = f"no cost is fair against the {len(against)} types that it was priced against ({found.verdict})."
        return replace(conversion, notes=(*conversion.notes, note))
    low, high = found.range
    why = f"wins half its duels against {len(against)} types" + (f"; {low} to {high} may be fair" if high > low else "")
    return replace(
        conversion,
        troops=replace(conversion.troops, cost=found.price),
        working=(*conversion.working, Step("cost", found.price, why)),
        price_range=found.range,
    )
