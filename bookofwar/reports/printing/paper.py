"""The sizes of paper."""

from enum import StrEnum

_POINTS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def points(self) -> tuple[float, float]:
        """Its width and height, upright, at 72 to the inch."""
        return _POINTS[self]
