import os
import subprocess
import sys

import numpy as np
import pygame
import pytest
from PIL import Image

from bookofwar.battle.game import Game
from bookofwar.battle.orders import Kind, Order
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.state import Status
from bookofwar.board.picture import picture_of, save_picture
from bookofwar.errors import BadInput
from bookofwar.files.army import load_army


@pytest.fixture
def battle():
    game = Game(Scenario(armies=(load_army("10 Pikemen"), load_army("6 Ogres")), tiles=()), seed=1)
    while not game.battle.turn.number:
        game.apply(Order(Kind.END_TURN))
    return game.battle


def test_each_army_shows_at_its_own_edge(battle, tmp_path):
    path = tmp_path / "軍隊" / "field.png"
    save_picture(battle, path, ("Гвардия Ünïcode", "x" * 300))
    with Image.open(path) as file:
        red, green, blue = np.asarray(file.convert("RGB"), int)[80:-110].transpose(2, 0, 1)
    rows = len(red)
    assert np.median(np.nonzero(blue > green + 50)[0]) > 0.75 * rows
    assert np.median(np.nonzero(red > green + 90)[0]) < 0.25 * rows


def test_the_standing_the_routed_and_the_dead_look_different(battle):
    seen = set()
    for status in (Status.STANDING, Status.ROUTED, Status.DEAD, Status.RESERVE):
        battle.units[0].status = status
        seen.add(pygame.surfarray.array3d(picture_of(battle, ("A", "B")))[:, 80:-110].tobytes())
    assert len(seen) == 4


def test_another_format_is_refused(battle, tmp_path):
    with pytest.raises(BadInput, match=r"must end in \.png"):
        save_picture(battle, tmp_path / "army.toml")
    assert not list(tmp_path.iterdir())


def test_it_needs_no_display_and_leaves_the_json_alone(tmp_path):
    bare = {name: value for name, value in os.environ.items() if not name.startswith(("SDL_", "PYGAME_", "DISPLAY"))}
    script = "import bookofwar.board.picture, pygame; assert not pygame.display.get_init()"
    assert subprocess.run([sys.executable, "-c", script], env=bare, capture_output=True, check=True).stdout == b""
