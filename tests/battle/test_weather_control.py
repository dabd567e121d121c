"""The fight for the weather, as a table of cases."""

import dataclasses

import pytest

from bookofwar.battle import orders
from bookofwar.battle.attacks.losses import suffer
from bookofwar.battle.game import Game
from bookofwar.battle.outcome import weather_by_turn
from bookofwar.rules.ruleset import CLASSIC, SECOND, ControllerDeath, Weather, WeatherControl
from tests.battle.field import company, end_turns, field, foe, staged

SUNNY, CLOUDY, RAINY, STORMY = Weather
GRADUAL = dataclasses.replace(CLASSIC, controller_death=ControllerDeath.GRADUAL)
STAYS = dataclasses.replace(CLASSIC, controller_death=ControllerDeath.STAYS)
ONCE = dataclasses.replace(CLASSIC, weather_control=WeatherControl.ONCE)


def armies(giants):
    own = [company("Ogres", 2, y=5), *(company("Storm Giant", 1, x=3 + 2 * n, y=5) for n in range(giants[0]))]
    return own, [foe("Ogres", 2, y=30), *(foe("Storm Giant", 1, x=3 + 2 * n, y=30) for n in range(giants[1]))]


def play(game, script):
    """The weather after each step, from 0 for sun to 3 for a storm.

    + and - shift it, !+ and !- must be refused, . ends a turn, and 0 or 1 kills one of that side's giants.
    """
    seen = []
    for mark in script.replace("!+", "P").replace("!-", "M"):
        if mark in "+-":
            game.apply(orders.shift_weather(1 if mark == "+" else -1))
        elif mark in "PM":
            assert game.check(orders.shift_weather(1 if mark == "P" else -1))
        elif mark == ".":
            end_turns(game)
        else:
            giant = next(u for u in game.battle.units if u.side == int(mark) and u.controls_weather and u.figures)
            suffer(game.battle, giant, 1)
        seen.append(str(game.battle.turn.weather.value))
    return "".join(seen)


@pytest.mark.parametrize(
    ("rules", "natural", "giants", "script", "weather"),
    [
        pytest.param(CLASSIC, CLOUDY, (0, 1), "!+.+", "112", id="only a side with a controller"),
        pytest.param(CLASSIC, CLOUDY, (1, 0), "+..!+-..-", "22221110", id="again every turn, one step from natural"),
        pytest.param(CLASSIC, CLOUDY, (2, 0), "+!-..!+", "22222", id="two controllers give no second step"),
        pytest.param(CLASSIC, CLOUDY, (1, 1), "+.-.+.-", "2211221", id="ping-pong"),
        pytest.param(CLASSIC, CLOUDY, (1, 1), "+.!+", "222", id="no storm from cloud, even for two sides"),
        pytest.param(CLASSIC, RAINY, (1, 0), "+", "3", id="a storm from natural rain"),
        pytest.param(SECOND, RAINY, (1, 0), "!+-", "21", id="the second rules have no storm"),
        pytest.param(CLASSIC, SUNNY, (1, 0), "!-", "0", id="nothing is drier than sun"),
        pytest.param(CLASSIC, CLOUDY, (1, 0), "+.0", "221", id="immediate"),
        pytest.param(CLASSIC, CLOUDY, (2, 0), "+.00", "2221", id="only when the last controller dies"),
        pytest.param(CLASSIC, CLOUDY, (1, 1), ".+0", "122", id="not when the other side holds it"),
        pytest.param(GRADUAL, CLOUDY, (1, 0), "+.0.", "2221", id="gradual"),
        pytest.param(GRADUAL, CLOUDY, (1, 0), "+0..", "2221", id="gradual waits for its own side's turn"),
        pytest.param(STAYS, CLOUDY, (1, 0), "+.0..!-", "222222", id="stays"),
        pytest.param(STAYS, CLOUDY, (1, 1), "+.0-", "2221", id="what stays can still be turned"),
    ],
)
def test_in_battle(rules, natural, giants, script, weather):
    assert play(field(*armies(giants), rules=rules, weather=natural), script) == weather


@pytest.mark.parametrize(
    ("giants", "script", "weather"),
    [
        pytest.param((1, 0), "+.!-.!-", "11122", id="one pick, before the battle"),
        pytest.param((1, 1), "+.-.", "1111", id="opposite picks cancel"),
        pytest.param((1, 1), "-.-.", "1110", id="like picks make one step"),
        pytest.param((1, 1), "-.-.01", "111001", id="which lasts while either controller does"),
    ],
)
def test_picking_once(giants, script, weather):
    assert play(Game(staged(*armies(giants), rules=ONCE), 1), script) == weather


def test_a_pick_is_secret_until_both_are_made():
    game = Game(staged(*armies((1, 1)), rules=ONCE), 1)
    (entry,) = game.apply(orders.shift_weather(1))
    assert not entry.seen_by(1)
    assert (game.view(0).turn.first_pick, game.view(1).turn.first_pick) == (1, 0)


def test_a_caster_spends_a_spell_to_become_a_controller():
    game = field(company("Wizard, 13th Level", 1), foe("Ogres", y=30))
    assert "nobody who controls" in game.check(orders.shift_weather(1))
    game.apply(orders.control_weather(0))
    assert play(game, "+..-.") == "22211"
    assert game.battle.units[0].spells == 1
    assert weather_by_turn(game.log) == [RAINY, RAINY, CLOUDY]


def test_the_weather_is_moved_before_the_troops():
    game = field(*armies((1, 0)))
    game.apply(orders.advance(0, 0, 1))
    assert "Too late" in game.check(orders.shift_weather(1))
