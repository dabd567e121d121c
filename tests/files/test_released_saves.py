"""Saves that a release wrote, with what that release said of each. The archives must never be remade."""

import json
import tarfile
from pathlib import Path

import pytest

from bookofwar.battle.narration import army_names, narrate
from bookofwar.battle.outcome import army_heads, digest
from bookofwar.files.save import read_save, write_save
from bookofwar.players.registry import player_named


def archived(name):
    """The saves by their names, and the facts of each."""
    with tarfile.open(Path(__file__).parent / "saves" / name) as archive:
        files = {member.name: archive.extractfile(member).read() for member in archive}
    return files, json.loads(files.pop("facts.json"))


SAVES, FACTS = archived("format-1.tar.xz")
RECORDS, RECORD_FACTS = archived("format-2.tar.xz")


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


def facts_of(game):
    """What a battle of format 2 must still say. Its wording and its digest are free to change."""
    battle = game.battle
    places = [round(sum(u.x + u.y + u.figures for u in step.position.units), 3) for step in game.history]
    return {
        "state": [game.over, battle.turn.number, battle.turn.winner, game.refereed, len(game.standing_orders)],
        "heads": [list(army_heads(battle, side)) for side in (0, 1)],
        "units": [[unit.name, unit.status.name, battle.rules.grounds[unit.ground].name] for unit in battle.units],
        "ground": [[battle.rules.grounds[tile.kind].name, tile.strength] for tile in battle.tiles],
        "events": [[type(entry.event).__name__, *entry.dice] for entry in game.log],
        "places": places,
    }


@pytest.mark.parametrize("name", RECORDS)
def test_a_format_2_save_opens_as_it_was_and_plays_on(name, tmp_path):
    (path := tmp_path / name).write_bytes(RECORDS[name])
    game = read_save(path).resume()
    assert facts_of(game) == RECORD_FACTS[name]
    players, turn = [player_named("rush"), player_named("rush")], game.battle.turn.number
    while not game.over and game.battle.turn.number == turn:
        game.apply(players[game.side].decide(game.view(game.side)))
    write_save(game, ("rush", "rush"), path)
    assert read_save(path).resume().history == game.history
