from pathlib import Path
from typing import Annotated

import typer

from bookofwar.cli import fighting, options
from bookofwar.reports.console import warn_notes


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A battle saved by battle, matchup or the board.")],
    dice: fighting.DiceOption = False,
    picture: fighting.PictureOption = None,
    report: fighting.ReportOption = None,
    survivors: fighting.SurvivorsOption = None,
    without_fled: fighting.WithoutFledOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Check a saved battle, die by die, and tell it again. `play --load FILE` shows it on the board.

    Example: bookofwar replay battle.json --survivors after
    """
    from bookofwar.files.save import read_save
    from bookofwar.matchup.fight import Fought

    save = read_save(file)
    telling = fighting.Telling(
        as_json=as_json, dice=dice, picture=picture, report=report, survivors=survivors, without_fled=without_fled
    )
    telling.check()
    fought = Fought(save.resume(), save.players)
    warn_notes(*save.scenario.armies)
    telling.tell(fought)
