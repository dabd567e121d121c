from pathlib import Path
from typing import Annotated

import typer

from bookofwar.cli.options import (
    ArmiesArgument,
    ControllerDeathOption,
    CreaturesOption,
    RosterOption,
    RulesOption,
    ScenarioOption,
    SeedOption,
    TerrainOption,
    WeatherControlOption,
    WeatherOption,
    chosen_scenario,
)
from bookofwar.errors import BadInput

_PLAYERS_HELP = "Each is human, computer, or a computer player by name. By default human,computer."


def command(
    armies: ArmiesArgument = None,
    players: Annotated[str | None, typer.Option(metavar="NAME,NAME", help=_PLAYERS_HELP, show_default=False)] = None,
    scenario: ScenarioOption = None,
    load: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Carry on a saved battle.", show_default=False)
    ] = None,
    rules: RulesOption = None,
    controller_death: ControllerDeathOption = None,
    weather_control: WeatherControlOption = None,
    weather: WeatherOption = None,
    terrain: TerrainOption = None,
    roster: RosterOption = None,
    creatures: CreaturesOption = False,
    seed: SeedOption = None,
) -> None:
    """Play on the board. With no armies, a ready battle against the computer.

    Example: bookofwar play elven-host "20 Orc Light Foot + 2 Ogres" --players human,human
    """
    from dataclasses import replace

    from bookofwar.battle.game import Game
    from bookofwar.board.app import play
    from bookofwar.board.library import Library
    from bookofwar.board.opponents import players_named
    from bookofwar.board.screens.saves import seating_of
    from bookofwar.board.screens.start import ready_armies
    from bookofwar.board.table.session import Seating
    from bookofwar.files.roster import load_roster
    from bookofwar.files.save import read_save
    from bookofwar.stats import draw_seed

    terms = {
        "scenario": scenario,
        "rules": rules,
        "controller_death": controller_death,
        "weather_control": weather_control,
        "weather": weather,
        "terrain": terrain,
    }
    if load:
        if armies or seed is not None or any(terms.values()):
            raise BadInput("a save holds its own armies, rules and dice, so --load takes only --players.")
        save = read_save(load)
        game, seating = save.resume(), seating_of(save)
    else:
        ready = not armies and scenario is None
        chosen = chosen_scenario(ready_armies() if ready else armies, roster=roster, creatures=creatures, **terms)
        game = Game(chosen, draw_seed() if seed is None else seed)
        seating = Seating(players=players_named("human,computer"), deploy=not ready)
    if players is not None:
        seating = replace(seating, players=players_named(players))
    play(Library(load_roster(roster)), game, seating)
