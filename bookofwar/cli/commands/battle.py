import contextlib
from pathlib import Path
from typing import Annotated

import typer

from bookofwar.cli import compiling, fighting, options


def command(
    setting: options.ScenarioOptions,
    telling: fighting.Telling,
    players: fighting.PlayersOption = "captain,captain",
    seed: options.SeedOption = None,
    workers: Annotated[int | None, typer.Option(hidden=True)] = None,  # scripts give it wherever they give --seed
    save: Annotated[Path | None, fighting.path_option("--save", "FILE.json", "The battle, to replay.")] = None,
) -> None:
    """Fight one battle between computer players, and tell it turn by turn.

    Example: bookofwar battle border-watch orc-horde --report battle.md
    """
    from bookofwar.files.save import write_save
    from bookofwar.matchup.fight import fight

    telling.check(save)
    scenario = setting.chosen()
    names = fighting.chosen_players(players)
    with compiling.stoppable() if "general" in names else contextlib.nullcontext():
        fought = fight(scenario, players=names, seed=seed)
    if save:
        write_save(fought.game, fought.players, save)
    fighting.warn_if_small(scenario)
    telling.tell(fought)
    if save:
        fighting.wrote("the battle", save)
