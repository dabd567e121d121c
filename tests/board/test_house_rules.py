"""Spells of one's own and house rules, with the mouse."""

from dataclasses import replace

import pygame
import pytest

from bookofwar.battle import events
from bookofwar.board.library import Library
from bookofwar.files.roster import load_roster
from bookofwar.rules.ruleset import CLASSIC, SECOND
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


def test_custom_battle_takes_a_rules_file_from_the_folder_or_dropped(driver, library, tmp_path):
    (library.folder / "rules").mkdir()
    (library.folder / "rules" / "Flanks.toml").write_text("flank_bonus = 2")
    (library.folder / "rules" / "broken.toml").write_text("flank_bonus = 99")
    (tmp_path / "dropped.toml").write_text('base = "second"\nrally = true')
    driver.press("Custom battle")
    custom = driver.screen
    driver.press("House rules")
    assert "broken.toml" in driver.labels
    driver.press("Flanks")
    assert custom.scenario.rules == replace(CLASSIC, name="Flanks", flank_bonus=2)
    driver.post(pygame.DROPFILE, file=str(tmp_path / "dropped.toml"))
    driver.wait()
    assert custom.scenario.rules == replace(SECOND, name="dropped", rally=True)
    driver.press("Classic")
    assert custom.scenario.rules == CLASSIC
