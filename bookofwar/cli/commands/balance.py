from pathlib import Path
from typing import Annotated

import typer

from bookofwar.cli import dueling, options


def command(
    types: dueling.RosterArgument = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write the roster with its new costs.")] = None,
    first: dueling.FirstOption = None,
    trials: Annotated[int, dueling.trials_option("The most duels for one cost against one type.")] = 4_000,
    rules: options.RulesOption = None,
    terrain: options.TerrainOption = None,
    weather: options.WeatherOption = None,
    roster: options.RosterOption = None,
    seed: options.SeedOption = None,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Reprice the types of a roster against each other until no price moves.

    Example: bookofwar balance --first 12 --out balanced.csv
    """
    from bookofwar.duel.balancing import balance
    from bookofwar.files.roster import load_roster, write_roster
    from bookofwar.reports import duel_prices

    chosen = dueling.chosen_types(types, roster)[:first]
    arena = dueling.chosen_arena(load_roster(roster), rules, terrain, weather, seed, workers)
    with options.progress("This round of repricing") as report:
        result = balance(arena, chosen, trials=trials, progress=report)
    if out:
        write_roster(result.roster, out)
    if as_json:
        options.print_json(duel_prices.balance_json(result))
    else:
        duel_prices.print_balance(result, arena.conditions, out)
