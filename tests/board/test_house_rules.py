"""Spells of one's own and house rules, with the mouse."""

from dataclasses import replace

import pytest

from bookofwar.battle import events
from bookofwar.board.library import Library
from bookofwar.files.roster import load_roster
from bookofwar.rules.spells import Shape, Spell
from tests.board.test_orders import happened, preview

CONE = Spell(name="Cone", shape=Shape.CONE, size=6, range=6, points=2)
DART = Spell(name="Dart", shape=Shape.UNIT, range=12, points=3)


@pytest.fixture
def library(tmp_path):
    witch = replace(load_roster().find("Lord, 9th Level"), name="Witch", own_spells=(DART, CONE))
    return Library(load_roster().extended([witch]), tmp_path)


@pytest.mark.parametrize(("button", "point"), [("Dart (1)", (18, 14.5)), ("Cone (1)", (18, 25))])
def test_a_spell_kills_what_its_preview_said(fight, button, point):
    board = fight([("Witch", 1, 18, 10)], [("Light Foot", 15, 18, 14), ("Heavy Foot", 5, 33, 34)])
    board.click(board.on("Witch"))
    board.press(button)
    (throw,) = preview(board, board.at(*point)).forecasts
    board.click(board.at(*point))
    board.end_turn()
    assert happened(board, events.Blasted)[0].killed == throw.odds.expected_kills >= 3
