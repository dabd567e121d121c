from pathlib import Path
from typing import Annotated

import typer

from bookofwar.cli import battle_options
from bookofwar.reports.console import warn, warn_notes


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A battle saved by battle, matchup or the board.")],
    telling: battle_options.Telling,
) -> None:
    """Check a saved battle, die by die, and tell it again. `play --load FILE` shows it on the board.

    Example: bookofwar replay battle.json --survivors after
    """
    from bookofwar.battle.verifying import first_difference
    from bookofwar.files.save import read_save
    from bookofwar.matchup.fight import Fought

    save = read_save(file)
    telling.check()
    fought = Fought(save.resume(), save.players)
    if difference := first_difference(fought.game):
        warn(str(difference))
    warn_notes(*save.scenario.armies)
    telling.tell(fought)
