"""Features are painted where their outlines lie, in squares that meet without a seam."""

import numpy as np
import pytest
from PIL import Image

from bookofwar.battle.setup.features import Feature
from bookofwar.board.editor.brushes import LAND
from bookofwar.rules.ground import STANDARD, Ground, with_own_kinds
from bookofwar.rules.terrain import Terrain
from bookofwar.scenery.layers import SQUARE, Battlefield, square_of
from bookofwar.scenery.painting import paint
from bookofwar.scenery.works import RUINED, Condition, damage_of

DETAIL = 16.0  # so a square is 16 inches
RIVER = Feature(kind="river", path=((0, 8), (32, 8)), width=4)
WALL = Feature(kind="wall", path=((5, 8), (11, 8)), owner=0)


def field(*features, grounds=STANDARD, conditions=()):
    return Battlefield((32.0, 16.0), Terrain.OPEN, (), features, grounds, conditions)


def pixels(battlefield, column=0):
    return np.asarray(paint(square_of(battlefield, DETAIL, column, 0)), float)


def colour(picture, x, y):
    row, column = SQUARE - round(y * DETAIL), round(x * DETAIL)
    return picture[row - 4 : row + 4, column - 4 : column + 4].mean(axis=(0, 1))


@pytest.mark.parametrize("kind", sorted({brush.kind for brush in LAND} - {"open"}))
def test_a_kind_is_painted_inside_its_outline_and_not_far_outside(kind):
    change = np.abs(pixels(field(Feature(kind=kind, outline=((4, 4), (12, 4), (12, 12), (4, 12))))) - pixels(field()))
    assert change[80:176, 80:176].mean() > 8
    change[48:208, 48:208] = 0  # an inch to spare, for shadows and boughs
    assert not change.any()


@pytest.mark.parametrize("kind", ["woods", "hill", "marsh", "river", "village"])
def test_squares_meet_without_a_seam(kind):
    across = field(Feature(kind=kind, outline=((10, 2), (23, 3), (21, 14), (9, 13))))
    steps = np.abs(np.diff(np.hstack([pixels(across, 0), pixels(across, 1)]), axis=1)).mean(axis=(0, 2))
    assert steps[SQUARE - 1] <= 1.1 * np.delete(steps[SQUARE - 30 : SQUARE + 30], 29).max()


def test_two_features_of_a_kind_are_painted_as_one():
    halves = [Feature(kind="marsh", outline=((x, 2), (x + 7, 2), (x + 7, 14), (x, 14))) for x in (1, 8)]
    whole = Feature(kind="marsh", outline=((1, 2), (15, 2), (15, 14), (1, 14)))
    assert np.abs(pixels(field(*halves)) - pixels(field(whole))).mean() < 0.2


def test_a_ford_is_paler_than_its_river_and_a_bridge_is_timber():
    ford, bridge = (Feature(kind=kind, path=((x, 5), (x, 11)), width=3) for kind, x in (("stream", 3), ("bridge", 13)))
    picture = pixels(field(RIVER, ford, bridge))
    shallow, deep, planks = (colour(picture, x, 8) for x in (3, 8, 13))
    assert deep[2] > deep[1] > deep[0]
    assert shallow.sum() > 1.4 * deep.sum()
    assert planks[0] > planks[1] > planks[2]


def test_a_river_shows_no_bank_where_it_leaves_the_table():
    picture = pixels(field(RIVER))
    assert colour(picture, 0.3, 8) == pytest.approx(colour(picture, 8, 8), abs=12)


def test_a_kind_of_a_scenarios_own_is_painted_as_the_kind_that_it_is_like():
    grounds = with_own_kinds((Ground(name="bog", look="marsh"),))
    bog, marsh = (Feature(kind=kind, path=((8, 8),), width=9) for kind in ("bog", "marsh"))
    assert (pixels(field(bog, grounds=grounds)) == pixels(field(marsh))).all()


def test_damage_shows_on_its_own_section_from_the_first_hit():
    stages = [damage_of(strength, 15) for strength in (15, 14, 7, 1, 0)]
    assert stages == [0, 1, 3, 4, RUINED]
    pictures = [pixels(field(WALL, conditions=(Condition(stage), Condition()))) for stage in stages]
    assert len({picture.tobytes() for picture in pictures}) == 5
    assert all((picture[:, 150:] == pictures[0][:, 150:]).all() for picture in pictures)


def test_a_change_leaves_distant_squares_as_they_were():
    pond = Feature(kind="pond", path=((27, 3),), width=3)
    assert square_of(field(WALL), DETAIL, 0, 0) == square_of(field(WALL, pond), DETAIL, 0, 0)
    assert square_of(field(WALL), DETAIL, 1, 0) != square_of(field(WALL, pond), DETAIL, 1, 0)


def test_the_largest_table_is_painted_in_one_square():
    forest = Feature(kind="woods", outline=((0, 0), (1200, 0), (1200, 600), (0, 600)))
    picture = paint(square_of(field(forest)._replace(table=(1200.0, 1200.0)), 0.125, 0, 0))
    woods, meadow = (sum(picture.resize((16, 16), Image.Resampling.BOX).getpixel((4, row))) for row in (14, 8))
    assert woods < 0.75 * meadow
