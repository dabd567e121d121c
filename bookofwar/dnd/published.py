"""Collins's table from "Book of War: Variance" (Delta's D&D Hotspot, October 2012). No calculation reads it."""

from typing import NamedTuple

from bookofwar.dnd.variance import Melee, Variance


class Figures(NamedTuple):
    dnd_mean: float
    dnd_sd: float
    bow_mean: float
    bow_sd: float


PUBLISHED = {
    Melee(ac=10): Figures(5.9, 3.3, 6.7, 4.7),
    Melee(ac=7): Figures(4.4, 3.1, 5.0, 5.0),
    Melee(ac=4): Figures(3.0, 2.7, 3.3, 4.7),
    Melee(ac=1): Figures(1.5, 2.0, 1.7, 3.7),
}


class Check(NamedTuple):
    published: float
    ours: float

    @property
    def agrees(self) -> bool:
        return round(self.ours, 1) == self.published


def checked_against_published(row: Variance) -> dict[str, Check]:
    """Each of his figures beside ours. It is empty for a melee that he did not table."""
    if row.melee not in PUBLISHED:
        return {}
    ours = Figures(row.dnd_mean, row.dnd_sd_as_published, row.bow_mean, row.bow_sd)
    return dict(zip(Figures._fields, map(Check, PUBLISHED[row.melee], ours), strict=True))
