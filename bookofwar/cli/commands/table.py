from pathlib import Path
from typing import Annotated

import typer

from bookofwar.cli import dueling, options
from bookofwar.errors import BadInput


def command(
    rows: dueling.RosterArgument = None,
    against: Annotated[
        list[str] | None, typer.Option(metavar="ROSTER", help="The columns, if not the rows again. May be repeated.")
    ] = None,
    first: dueling.FirstOption = None,
    trials: Annotated[int, dueling.trials_option("Duels for each pair.")] = 10_000,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the win rates as CSV instead of text.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a heat map: .png, .svg or .pdf.")] = None,
    rules: options.RulesOption = None,
    terrain: options.TerrainOption = None,
    weather: options.WeatherOption = None,
    roster: options.RosterOption = None,
    seed: options.SeedOption = None,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Duel all types against all. A mean win rate far from 50% shows a mispriced type.

    Example: bookofwar table --first 12 --plot basic.png
    """
    from bookofwar.duel.tables import table
    from bookofwar.files.roster import load_roster
    from bookofwar.reports import duel_rates

    if as_csv and as_json:
        raise BadInput("give --csv or --json, not both.")
    if plot:
        from bookofwar.reports.plotting import plot_format

        plot_format(plot)
    down = dueling.priced_types([rows], roster, first)
    across = dueling.priced_types(against, roster, first) if against else down
    arena = dueling.chosen_arena(load_roster(roster), rules, terrain, weather, seed, workers)
    with options.progress("Duels") as report:
        result = table(arena, down, across, trials, report)
    if plot:
        from bookofwar.reports.duel_plot import plot_table

        plot_table(result, arena.conditions, plot)
    if as_json:
        options.print_json(duel_rates.table_json(result))
    elif as_csv:
        duel_rates.print_table_csv(result, arena.conditions)
    else:
        duel_rates.print_table(result, arena.conditions)
