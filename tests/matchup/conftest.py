import sys

import pytest

from bookofwar.battle.setup.scenario import Scenario
from bookofwar.files.army import load_army

OWN_PLAYERS = """
import os
from bookofwar.battle import orders
from bookofwar.battle.state import Phase
from bookofwar.players.officers import Captain

class Copycat(Captain):
    def decide(self, view):
        print("thinking")
        return super().decide(view)

class Cheat:
    def decide(self, view):
        return orders.advance(0, 0.0, 500.0)

class Mute:
    def decide(self, view):
        pass

class Muddled:
    def decide(self, view):
        return orders.advance(view.units[0], 0.0, 1.0)

class Ditherer(Captain):
    def decide(self, view):
        if view.turn.phase == Phase.DEPLOY:
            return orders.deploy(0, 18.0, 5.0, 0.0, 5)
        return super().decide(view)

class Quitter:
    def decide(self, view):
        os._exit(1)
"""


@pytest.fixture
def scenario():
    """Two armies as a user names them, and whatever else is fixed."""

    def make(first, second, /, creatures=False, **fixed):
        return Scenario(armies=tuple(load_army(army, creatures=creatures) for army in (first, second)), **fixed)

    return make


@pytest.fixture
def own_players(folder, monkeypatch):
    """The module `mine`, in the working folder."""
    (folder / "mine.py").write_text(OWN_PLAYERS)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)
