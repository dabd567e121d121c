"""Saves that a release wrote, with what that release said of each. The archive must never be remade."""

import json
import tarfile
from pathlib import Path

import pytest

from bookofwar.battle.narration import army_names, narrate
from bookofwar.battle.outcome import army_heads, digest
from bookofwar.files.save import read_save

with tarfile.open(Path(__file__).parent / "saves" / "format-1.tar.xz") as archive:
    SAVES = {member.name: archive.extractfile(member).read() for member in archive}
FACTS = json.loads(SAVES.pop("facts.json"))


def test_the_corpus_covers_every_released_order_and_variant():
    tables = [json.loads(text) for text in SAVES.values()]
    assert len({order["kind"] for table in tables for order in table["orders"]}) == 22
    rules = [table["scenario"]["rules"] for table in tables]
    assert len({(each["name"], each["controller_death"], each["weather_control"]) for each in rules}) >= 2 * 3 * 2
    assert {table["over"] for table in tables} == {True, False}


@pytest.mark.parametrize("name", SAVES)
def test_a_format_1_save_opens_as_it_was(name, tmp_path):
    (tmp_path / name).write_bytes(SAVES[name])
    game, facts = read_save(tmp_path / name).resume(), FACTS[name]
    assert (digest(game.battle), game.over, game.battle.turn.number) == (facts["digest"], facts["over"], facts["turn"])
    assert [list(army_heads(game.battle, side)) for side in (0, 1)] == facts["heads"]
    lines = [narrate(entry, game.battle, army_names(game.scenario)) for entry in game.log]
    assert [line.headline for line in lines if line] == facts["headlines"]
