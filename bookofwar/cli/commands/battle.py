from pathlib import Path
from typing import Annotated

from bookofwar.cli import fighting, options


def command(
    armies: options.ArmiesArgument = None,
    scenario: options.ScenarioOption = None,
    players: fighting.PlayersOption = "captain,captain",
    creatures: options.CreaturesOption = False,
    dice: fighting.DiceOption = False,
    save: Annotated[Path | None, fighting.path_option("--save", "FILE.json", "The battle, to replay.")] = None,
    picture: fighting.PictureOption = None,
    report: fighting.ReportOption = None,
    survivors: fighting.SurvivorsOption = None,
    without_fled: fighting.WithoutFledOption = False,
    rules: options.RulesOption = None,
    controller_death: options.ControllerDeathOption = None,
    weather_control: options.WeatherControlOption = None,
    weather: options.WeatherOption = None,
    terrain: options.TerrainOption = None,
    roster: options.RosterOption = None,
    seed: options.SeedOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Fight one battle between computer players, and tell it turn by turn.

    Example: bookofwar battle border-watch orc-horde --report battle.md
    """
    from bookofwar.files.save import write_save
    from bookofwar.matchup.fight import fight

    telling = fighting.Telling(
        as_json=as_json, dice=dice, picture=picture, report=report, survivors=survivors, without_fled=without_fled
    )
    telling.check(save)
    chosen = options.chosen_scenario(
        armies,
        scenario=scenario,
        rules=rules,
        controller_death=controller_death,
        weather_control=weather_control,
        weather=weather,
        terrain=terrain,
        roster=roster,
        creatures=creatures,
    )
    fighting.warn_if_small(chosen)
    fought = fight(chosen, players=fighting.chosen_players(players), seed=seed)
    if save:
        write_save(fought.game, fought.players, save)
    telling.tell(fought)
    if save:
        fighting.wrote("the battle", save)
