"""What the commands that fight duels share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bookofwar import limits
from bookofwar.cli.options import chosen_rules, chosen_terrain, chosen_weather
from bookofwar.reports.console import warn
from bookofwar.rules.troops import UNPRICED, Troops
from bookofwar.stats import draw_seed

if TYPE_CHECKING:
    from bookofwar.duel.arena import Arena
    from bookofwar.files.roster import Roster

ROSTER_HELP = "A CSV file, or one of basic, standard, solos, extras, classic, all."

RosterArgument = Annotated[
    str | None, typer.Argument(metavar="[ROSTER]", help=f"{ROSTER_HELP} By default, standard.", show_default=False)
]
LeaderOption = Annotated[
    str | None, typer.Option("--leader", metavar="SOLO", help="A solo to ride in the (first) type.", show_default=False)
]
FirstOption = Annotated[
    int | None, typer.Option("--first", min=1, metavar="N", help="Keep only the first N types of each roster.")
]


def trials_option(help: str) -> Any:
    return typer.Option("--trials", min=1, max=limits.DUEL_TRIALS, metavar="N", help=help)


def chosen_arena(
    known: Sequence[Troops],
    rules: str | None,
    terrain: str | None,
    weather: str | None,
    seed: int | None,
    workers: int | None,
) -> "Arena":
    from bookofwar.duel.arena import Arena
    from bookofwar.duel.pairing import Conditions, first_solo

    chosen = chosen_rules(rules)
    conditions = Conditions(
        rules=chosen,
        ground=None if terrain is None else chosen_terrain(terrain),
        weather=None if weather is None else chosen_weather(weather, chosen),
        controller=first_solo(known),
    )
    return Arena(conditions, draw_seed() if seed is None else seed, workers)


def chosen_types(name: str | None, extra_paths: Sequence[str] | None) -> "Roster":
    """`--roster` files give new figures to the types of any roster, and add their other types to the default one."""
    from bookofwar.files.roster import read_roster

    types = read_roster(name or "standard")
    for path in extra_paths or ():
        types = types.extended(troops for troops in read_roster(path) if name is None or types.get(troops.name))
    return types


def priced_types(names: Sequence[str | None], extra_paths: Sequence[str] | None, first: int | None) -> list[Troops]:
    """The first so many types of each roster, less those that have no cost."""
    types = [troops for name in names for troops in chosen_types(name, extra_paths)[:first]]
    if unpriced := [troops.name for troops in types if troops.cost == UNPRICED]:
        warn(f"Left out, as not priced yet: {'; '.join(unpriced)}.")
    return [troops for troops in types if troops.cost != UNPRICED]
