"""The `odds` command and the board must never differ."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bookofwar.battle import orders
from bookofwar.battle.forecast import forecast
from bookofwar.battle.game import Game
from bookofwar.battle.setup.army import Army, Position
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.state import Phase
from bookofwar.files.muster import company_of
from bookofwar.files.roster import read_roster
from bookofwar.reports.attack import Situation, attack_odds
from bookofwar.rules.missiles import has_missiles
from bookofwar.rules.ruleset import CLASSIC, SECOND, Weather
from bookofwar.rules.terrain import Terrain

TYPES = [troops for troops in read_roster("all") if not (troops.invisibility or troops.conjured or troops.animated)]
SETTINGS = st.builds(
    Situation,
    rules=st.sampled_from([CLASSIC, SECOND]),
    weather=st.sampled_from([Weather.SUNNY, Weather.CLOUDY, Weather.RAINY]),
    ground=st.sampled_from([Terrain.OPEN, Terrain.ROUGH]),
)


def units(types):
    return st.builds(company_of, st.sampled_from(types), st.integers(1, 18))


def face_to_face(attacker, target, at, gap):
    places = (Position(x=30, y=20, facing=0), Position(x=30, y=20 + gap, facing=180))
    armies = [
        Army(name="Army", companies=(replace(unit, position=place),))
        for unit, place in zip((attacker, target), places, strict=True)
    ]
    field = {"table": (60, 70), "ground": at.ground, "tiles": (), "weather": at.weather, "first": 0}
    game = Game(Scenario(armies=tuple(armies), rules=at.rules, **field), seed=1)
    while game.battle.turn.phase == Phase.DEPLOY:
        game.apply(orders.end_turn())
    return game


def assert_same(game, kind, label, attacker, target, at):
    order = orders.attack(kind, 0, next(unit.index for unit in game.battle.units if unit.side))
    ours = attack_odds(attacker, target, at).odds
    throws = [] if game.check(order) else forecast(game.view(0), order)
    boards = next(((throw.odds.kills, throw.odds.rout) for throw in throws if throw.label == label), ([1], 0))
    assert (ours.kills, ours.rout) == (pytest.approx(boards[0]), pytest.approx(boards[1]))


@settings(max_examples=60)
@given(units(TYPES), units(TYPES), SETTINGS)
def test_a_charge(attacker, target, at):
    assume(not target.troops.pikes)  # they would strike first, and thin the chargers
    game = face_to_face(attacker, target, at, 0.25)
    game.apply(orders.advance(0, 0, 0.3))
    assert_same(game, orders.Kind.FIGHT, "Melee", attacker, target, at)


@settings(max_examples=60)
@given(units([troops for troops in TYPES if has_missiles(troops)]), units(TYPES), SETTINGS, st.integers(1, 25))
def test_a_shot(attacker, target, at, inches):
    game = face_to_face(attacker, target, at, inches)
    assert_same(game, orders.Kind.SHOOT, "Shooting", attacker, target, replace(at, shoot=inches))
