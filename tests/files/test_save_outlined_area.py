from dataclasses import replace

from bookofwar.api import versus
from bookofwar.battle.game import Game
from bookofwar.battle.setup.features import Goal, Objective
from bookofwar.files.save import read_save, write_save


def test_an_area_to_hold_is_saved_when_it_is_an_outline_and_no_name(tmp_path):
    hold = Objective(side=1, kind=Goal.HOLD, area=((12, 20), (26, 20), (26, 28), (12, 28)))
    game = Game(replace(versus("5 Pikemen", "5 Archers"), objectives=(hold,)), seed=1)
    write_save(game, ("human", "human"), tmp_path / "save.json")
    assert read_save(tmp_path / "save.json").scenario.objectives == (hold,)
