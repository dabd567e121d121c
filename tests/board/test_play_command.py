import os
import subprocess
import sys

import pytest

from bookofwar.battle.game import Game
from bookofwar.board import app
from bookofwar.files.save import write_save


@pytest.fixture
def opened(cli, monkeypatch):
    """The game and the seating that `play` would open."""

    def run(*arguments):
        calls = []
        monkeypatch.setattr(app, "play", lambda library, game, seating: calls.append((game, seating)))
        assert cli(*arguments).status == 0
        return calls[0]

    return run


def test_no_arguments_open_the_ready_battle(opened):
    game, seating = opened()
    assert (seating.players, seating.deploy) == (("human", "general"), False)
    assert all(any(c.troops.weather_control for c in army.companies) for army in game.scenario.armies)


@pytest.mark.parametrize(
    ("given", "players"),
    [
        ("hot-seat", ("human", "human")),
        ("Computer, Human", ("general", "human")),
        ("rush,captain", ("rush", "captain")),
    ],
)
def test_players(opened, given, players):
    game, seating = opened("play", "10 Pikemen", "3 Ogres", "--players", given, "--seed", 4)
    assert (seating.players, game.seed, game.scenario.armies[1].figures) == (players, 4, 3)


def test_a_save_cannot_name_code_to_import(opened, field, tmp_path):
    scenario = field([("Pikemen", 5, 10, 3)], [("Ogres", 2, 30, 34)])
    write_save(Game(scenario, 9), ("human", "some_module:Player"), tmp_path / "save.json")
    game, seating = opened("play", "--load", tmp_path / "save.json")
    assert (game.seed, seating.players) == (9, ("human", "general"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "human"], "two names"),
        (["--players", "human,genral"], 'Did you mean "general"?'),
        (["--load", "missing.json"], "cannot read"),
        (["--load", "save.json", "--rules", "second"], "holds its own"),
        (["10 Pikemen"], "two armies"),
    ],
)
def test_bad_input(cli, arguments, message):
    run = cli("play", *arguments)
    assert run.status == 2
    assert message in run.err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_and_names_matchup(tmp_path):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    bare = {name: value for name, value in os.environ.items() if name not in unset} | {"XDG_RUNTIME_DIR": str(tmp_path)}
    run = subprocess.run([sys.executable, "-m", "bookofwar"], env=bare, capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout) == (2, "")
    assert "no display" in run.stderr
    assert "bookofwar matchup" in run.stderr
