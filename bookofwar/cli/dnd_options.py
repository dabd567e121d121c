"""Options that the man-to-man commands share."""

from typing import Annotated

import typer

AcsOption = Annotated[
    list[int] | None,
    typer.Option("--ac", metavar="N", help="A descending AC; may be repeated. By default 10, 7, 4 and 1."),
]
LevelOption = Annotated[int, typer.Option("--level", metavar="N", help="The attackers' level.")]
HitDiceOption = Annotated[int, typer.Option("--hit-dice", metavar="N", help="The targets' hit dice.")]
WeaponRangesOption = Annotated[
    bool, typer.Option("--weapon-ranges", help="Man to man, the near bands are thirds of the weapon's own range.")
]
LongShotsOption = Annotated[
    bool, typer.Option("--long-shots", help='Man to man, shots go on outdoors: -8 to 50", -16 to 100", -24 to 200".')
]
