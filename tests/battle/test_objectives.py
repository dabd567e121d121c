"""Objectives, break points, leaving the field, and arrivals."""

import dataclasses
from collections import Counter

import pytest

from bookofwar.battle import orders
from bookofwar.battle.events import Arrived
from bookofwar.battle.game import Game
from bookofwar.battle.orders import Kind
from bookofwar.battle.outcome import army_heads
from bookofwar.battle.setup.features import Arrival, Edge, Goal, Objective
from bookofwar.battle.state import NOBODY, Ending, Status
from bookofwar.rules.ruleset import CLASSIC
from tests.battle.field import company, end_turns, events, field, foe, loaded_dice, staged

SHORT = dataclasses.replace(CLASSIC, turn_limit=2)
MIDDLE = ((12, 6), (24, 6), (24, 24), (12, 24))


def ended(game):
    return game.battle.turn.winner, game.battle.turn.ending


def late(kind, arrival, figures=10):
    return dataclasses.replace(company(kind, figures), position=None, arrives=arrival)


@pytest.mark.parametrize(("figures", "x", "winner"), [(9, 18, 0), (11, 18, 1), (10, 18, 1), (11, 30, 0)])
def test_ground_is_held_by_more_points_at_the_limit(figures, x, winner):
    hold = (Objective(side=0, kind=Goal.HOLD, area=MIDDLE),)
    game = field(company("Pikemen"), foe("Pikemen", figures, x=x), rules=SHORT, objectives=hold)
    end_turns(game, 4)
    assert ended(game) == (winner, Ending.TIME)


def test_even_objectives_go_to_the_smaller_share_lost():
    both = (Objective(side=0, kind=Goal.SURVIVE), Objective(side=1, kind=Goal.SURVIVE))
    game = field(company("Pikemen"), foe("Pikemen"), rules=SHORT, objectives=both)
    game.battle.units[0].figures -= 1
    end_turns(game, 4)
    assert ended(game) == (1, Ending.TIME)


def test_slaying_wins_at_once():
    slay = (Objective(side=0, kind=Goal.SLAY, unit="Light Foot"),)
    game = field(company("Longbows"), [foe("Light Foot", 1), foe("Ogres", y=30)], objectives=slay)
    with loaded_dice(6):
        game.apply(orders.attack(Kind.SHOOT, 0, 1))
    assert ended(game) == (0, Ending.OBJECTIVE)


def test_an_army_wins_once_its_share_has_left_by_that_edge():
    leave = (Objective(side=0, kind=Goal.EXIT, edge=Edge.LEFT, share=0.6),)
    own = [company("Pikemen", x=2.5, y=y) for y in (5, 15)] + [company("Pikemen", y=2)]
    game = field(own, foe("Ogres", y=30), objectives=leave)
    assert "within an inch" in game.check(orders.exit_by(2, Edge.LEFT))
    assert "own edge" in game.check(orders.exit_by(2, Edge.RIGHT))
    game.apply(orders.exit_by(2, Edge.NEAR))
    game.apply(orders.exit_by(0, Edge.LEFT))
    assert not game.over
    game.apply(orders.exit_by(1, Edge.LEFT))
    assert ended(game) == (0, Ending.OBJECTIVE)
    assert [unit.status for unit in game.battle.units[:3]] == [Status.EXITED, Status.EXITED, Status.WITHDRAWN]
    assert army_heads(game.battle, 0) == (300, 0, 0)


def test_on_conceding_those_in_melee_flee_and_the_rest_withdraw():
    game = field([company("Pikemen", y=16, leader="Lord, 9th Level"), company("Archers", 4, x=5)], foe("Ogres"))
    game.apply(orders.concede())
    assert ended(game) == (1, Ending.CONCEDED)
    assert army_heads(game.battle, 0) == (40, 101, 0)


@pytest.mark.parametrize(("breaks_at", "over"), [(0.25, True), (0.26, False)])
def test_an_army_quits_at_its_break_point(breaks_at, over):
    scenario = staged(company("Longbows"), [foe("Light Foot", 1), foe("Light Foot", 3, y=30)])
    armies = (scenario.armies[0], dataclasses.replace(scenario.armies[1], breaks_at=breaks_at))
    game = Game(dataclasses.replace(scenario, armies=armies), 1)
    end_turns(game, 2)
    with loaded_dice(6):
        game.apply(orders.attack(Kind.SHOOT, 0, 1))
    assert game.over == over
    assert not over or (ended(game), army_heads(game.battle, 1)) == ((0, Ending.BROKEN), (30, 0, 10))


def test_a_late_unit_keeps_its_side_in_the_battle_and_comes_on_its_turn_by_its_edge():
    game = field(late("Pikemen", Arrival(turn=3, edge=Edge.RIGHT, at=9)), foe("Ogres", y=30))
    assert not events(end_turns(game, 3), Arrived)
    assert events(end_turns(game), Arrived) == [(0, Edge.RIGHT)]
    unit = game.battle.units[0]
    assert (game.battle.turn.number, unit.x, unit.y, unit.facing) == (3, pytest.approx(34.5), 9, 270)


def test_an_arrival_waits_for_room():
    wall = foe("Light Foot", 47, y=0.1, files=47)
    game = field(late("Pikemen", Arrival(turn=1)), wall)
    assert game.battle.units[0].status == Status.RESERVE
    end_turns(game)
    game.apply(orders.back(1, 4))
    assert events(end_turns(game), Arrived)


def test_arrival_dice_are_fair_secret_and_shared_by_those_who_march_together():
    dice = Arrival(turn=2, dice=1, sides=6)
    scenario = staged([late("Pikemen", dice), late("Archers", dice)], foe("Ogres", y=30))
    games = [Game(scenario, seed) for seed in range(300)]
    turns = Counter(game.battle.units[0].due for game in games)
    assert set(turns) == {3, 4, 5, 6, 7, 8} and min(turns.values()) > 30
    assert all(game.battle.units[0].due == game.battle.units[1].due for game in games)
    assert {unit.due for side in (0, 1) for unit in games[0].view(side).units} == {0}
    assert not any(entry.dice for entry in games[0].log)


def test_an_army_deploys_within_its_zone():
    scenario = staged(dataclasses.replace(company("Pikemen"), position=None), foe("Ogres", y=30))
    zoned = dataclasses.replace(scenario.armies[0], zone=((24, 10), (34, 10), (29, 20)))
    game = Game(dataclasses.replace(scenario, armies=(zoned, scenario.armies[1])), 1)
    assert "zone" in game.check(orders.deploy(0, 18, 5, 0, 5))
    assert "zone" in game.check(orders.deploy(0, 29, 18, 0, 5))  # its corners stick out
    assert not game.check(orders.deploy(0, 29, 14, 0, 5))
    end_turns(game)
    unit = game.battle.units[0]
    assert 24 < unit.x < 34 and 10 < unit.y < 20 and game.battle.turn.winner == NOBODY
