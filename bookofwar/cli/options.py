"""Options that several commands share, and what turns them into values. Readers are imported late, for `--help`."""

import contextlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

import typer

from bookofwar import limits
from bookofwar.battle.scenario import Scenario
from bookofwar.errors import BadInput
from bookofwar.files.names import name_key, pick, pick_member, word_for
from bookofwar.reports.console import error_console, warn_notes
from bookofwar.rules.ruleset import CLASSIC, ControllerDeath, Rules, Weather, WeatherControl
from bookofwar.rules.terrain import Terrain


def _text(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False)


JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]
SeedOption = Annotated[
    int | None,
    typer.Option("--seed", min=0, max=limits.SEED, metavar="N", help="Fix the dice. By default a seed is drawn."),
]
WorkersOption = Annotated[
    int | None,
    typer.Option("--workers", min=1, max=limits.WORKERS, metavar="N", help="Cores to use. By default, all."),
]
CreaturesOption = Annotated[bool, typer.Option("--creatures", help="Typed numbers count heads, not figures of ten.")]
RulesOption = Annotated[str | None, _text("--rules", "RULES", "classic (the default), second, or a TOML file.")]
ControllerDeathOption = Annotated[
    str | None,
    _text("--controller-death", "MODE", "The weather when its controller dies: immediate, gradual or stays."),
]
WeatherControlOption = Annotated[
    str | None, _text("--weather-control", "MODE", "ping-pong (a step every turn) or once (before the battle).")
]
WeatherOption = Annotated[str | None, _text("--weather", "KIND", "The natural weather: sunny, cloudy, rainy, stormy.")]
TerrainOption = Annotated[
    str | None,
    _text("--terrain", "KIND", "random, or one kind all over: open, woods, hill, marsh, rough, stream, gulley."),
]
RosterOption = Annotated[
    list[str] | None, _text("--roster", "FILE.csv", "More troop types, or new figures for known ones. May be repeated.")
]
ScenarioOption = Annotated[str | None, _text("--scenario", "FILE", "A scenario file, or the name of a bundled one.")]
ArmiesArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="ARMY ARMY",
        help='Each a file, a bundled army, or a line such as "12 Orc Light Foot + 2 Ogres".',
        show_default=False,
    ),
]


def chosen_rules(
    rules: str | None, controller_death: str | None = None, weather_control: str | None = None, default: Rules = CLASSIC
) -> Rules:
    from bookofwar.files.ruleset import load_rules

    chosen = default if rules is None else load_rules(rules)
    if controller_death is not None:
        chosen = replace(chosen, controller_death=pick_member("--controller-death", controller_death, ControllerDeath))
    if weather_control is not None:
        chosen = replace(chosen, weather_control=pick_member("--weather-control", weather_control, WeatherControl))
    return chosen


def chosen_weather(weather: str | None, rules: Rules) -> Weather | None:
    """None leaves it to the dice."""
    from bookofwar.files.scenario import possible_weather

    if weather is None or name_key(weather) in ("random", "rolled"):
        return None
    return possible_weather(rules, pick_member("weather", weather, Weather))


def chosen_terrain(terrain: str | None) -> Terrain | None:
    """None leaves it to the dice."""
    from bookofwar.files.scenario import standing_ground

    kinds: dict[str, Terrain | None] = {"random": None, **{word_for(kind): kind for kind in Terrain}}
    ground = None if terrain is None else pick("terrain", terrain, kinds)
    return None if ground is None else standing_ground(ground)


def chosen_scenario(
    armies: Sequence[str] | None,
    *,
    scenario: str | None = None,
    rules: str | None = None,
    controller_death: str | None = None,
    weather_control: str | None = None,
    weather: str | None = None,
    terrain: str | None = None,
    roster: Sequence[str] | None = None,
    creatures: bool = False,
) -> Scenario:
    """Whatever is given overrides the scenario file, armies too. The armies' notes go to standard error."""
    from bookofwar.files.army import load_army
    from bookofwar.files.roster import load_roster
    from bookofwar.files.scenario import load_scenario, possible_weather

    if len(armies or ()) != 2 and (armies or scenario is None):
        raise BadInput('give two armies, each in quotes, such as "20 Pikemen" "10 Light Horse", or a --scenario.')
    types = load_roster(roster)
    pair = [load_army(army, types, creatures) for army in armies or ()]
    chosen = Scenario(armies=(pair[0], pair[1])) if scenario is None else load_scenario(scenario, types)
    if pair:
        chosen = replace(chosen, armies=(pair[0], pair[1]), guided=False)
    chosen = replace(chosen, rules=chosen_rules(rules, controller_death, weather_control, chosen.rules))
    if weather is not None:
        chosen = replace(chosen, weather=chosen_weather(weather, chosen.rules))
    elif chosen.weather is not None:
        possible_weather(chosen.rules, chosen.weather)
    if terrain is not None:
        ground = chosen_terrain(terrain)
        chosen = replace(chosen, ground=ground or Terrain.OPEN, tiles=None if ground is None else ())
    warn_notes(*chosen.armies)
    return chosen


def print_json(result: Mapping[str, Any]) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))


@contextlib.contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """A bar on standard error, if that is a terminal. Yields `report(done)`, which also takes a new total."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    hidden = not error_console.file.isatty()
    with Progress(*columns, console=error_console, transient=True, disable=hidden, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done, total=None: bar.update(task, completed=done, total=total)
