"""Melee, shooting and morale on the table, with the figures worked by hand."""

import collections
import math

import pytest

from bookofwar.battle import orders, turns
from bookofwar.battle.events import Attacked, MoraleChecked, Routed, Style
from bookofwar.battle.forecast import forecast
from bookofwar.battle.orders import Kind
from bookofwar.battle.state import Status
from bookofwar.battle.view import copy_of
from bookofwar.rules.dice import reseed
from bookofwar.rules.ruleset import Weather
from bookofwar.rules.terrain import Terrain
from tests.battle.field import company, end_turns, events, field, foe, loaded_dice, only, tile, troops

SHOT = orders.attack(Kind.SHOOT, 0, 1)
CHARGE = orders.advance(0, 0, 6)


def blows(game, *given):
    with loaded_dice(1):
        for order in given:
            game.apply(order)
        return events(end_turns(game), Attacked)


def test_first_contact_meets_the_width_and_later_turns_wrap_round():
    game = field(company("Light Foot", 20, files=20), foe("Heavy Foot", 6, files=3))
    assert blows(game, CHARGE)[0].figures == 3
    blows(game)
    assert blows(game)[0].figures == 2 * (3 + 2)


def test_two_attackers_share_one_front():
    own = [company("Light Foot", 4, x=x, files=4) for x in (16.45, 19.55)]
    struck = blows(field(own, foe("Heavy Foot", 12, files=6)), CHARGE, orders.advance(1, 0, 6))
    assert [blow.figures for blow in struck] == [4, 2]


def test_a_figure_fights_one_enemy_and_the_rest_another():
    enemies = [foe("Storm Giant", 1, x=17), foe("Heavy Foot", x=21)]
    struck = blows(field(company("Light Foot", 8, y=16, files=8), enemies))
    assert {blow.target: blow.figures for blow in struck} == {1: 1, 2: 7}


@pytest.mark.parametrize(("facing", "y", "needed"), [(180, 16, 6), (90, 16, 6), (0, 17, 5)])
def test_only_the_rear_gives_a_bonus(facing, y, needed):
    game = field(company("Light Foot", 1), foe("Heavy Foot", y=y, x=18 + (facing == 90), facing=facing))
    assert blows(game, CHARGE)[0].attack.needed == needed


def test_pikes_strike_first_and_the_charger_checks_at_once_and_not_again():
    game = field(company("Light Horse", 10, files=4), foe("Pikemen"))
    game.apply(CHARGE)
    with loaded_dice(4, 4, *[1] * 8, 6, 6, 1):
        entries = end_turns(game)
    strike, reply = events(entries, Attacked)
    assert (strike.style, strike.attack.dice, strike.damage, strike.killed) == (Style.PIKE_STRIKE, 10, 4, 2)
    assert only(entries, MoraleChecked).needed == 9 - 2 - 8 // 2
    assert reply.unit == 0


@pytest.mark.parametrize(
    "case",
    [
        {"ground": Terrain.ROUGH},
        {"weather": Weather.STORMY},
        {"pikes": foe("Pikemen", facing=0, y=17)},
        {"pikes": foe("Pikemen", facing=90, x=19)},
        {"friend": company("Light Foot", 1, y=17.5, facing=180)},
    ],
)
def test_pikes_need_good_footing_and_a_free_front(case):
    own = [company("Light Foot", 1), *filter(None, [case.pop("friend", None)])]
    game = field(own, case.pop("pikes", foe("Pikemen")), **case)
    assert {blow.style for blow in blows(game, CHARGE)} == {Style.MELEE}


def test_losses_do_not_break_contact():
    game = field(company("Light Foot", y=16), foe("Classic Skeletons", 15, facing=0, y=18.25))
    with loaded_dice(6):
        end_turns(game)
    attacker, victim = game.battle.units
    assert (victim.figures, attacker.foes, attacker.y) == (10, 1, pytest.approx(16.75))


@pytest.mark.parametrize(("inches", "needed"), [(5, 4), (5.1, 5), (10, 5), (10.1, 6), (15, 6)])
def test_range_bands_run_from_the_front_to_the_nearest_point(inches, needed):
    attack = only(field(company("Archers"), foe("Light Foot", y=10 + inches)).apply(SHOT), Attacked).attack
    assert (attack.dice, attack.needed) == (20, needed)


def test_a_move_halves_the_dice_and_more_than_half_a_move_leaves_none():
    game = field(company("Archers"), foe("Light Foot", y=25))
    game.apply(orders.advance(0, 0, 6))
    assert forecast(game.battle, SHOT)[0].attack.dice == 10
    game.apply(orders.advance(0, 0, 0.1))
    assert "more than half" in game.check(SHOT)


@pytest.mark.parametrize(
    ("reason", "setting"),
    [
        ("out of range", {"target": foe("Light Foot", y=28.1)}),
        ("too far to the side", {"target": foe("Light Foot", 1, x=26, y=14)}),
        (None, {"target": foe("Light Foot", 1, x=23, y=14)}),
        ("this weather", {"weather": Weather.STORMY}),
        ("blocks the line", {"tiles": (tile(Terrain.WOODS, 18, 17),)}),
        ("blocks the line", {"tiles": (tile(Terrain.HILL, 18, 17),)}),
        (None, {"tiles": (tile(Terrain.MARSH, 18, 17),)}),
        (None, {"tiles": (tile(Terrain.HILL, 18, 24),)}),
        ("into woods", {"tiles": (tile(Terrain.WOODS, 18, 24),)}),
        ("out of woods or a gulley", {"tiles": (tile(Terrain.GULLEY, 18, 10),)}),
        ("blocks the line", {"friend": company("Light Foot", y=16)}),
        (None, {"friend": company("Light Foot", y=16), "tiles": (tile(Terrain.HILL, 18, 10),)}),
        ("into a melee", {"friend": company("Light Foot", y=25.5, facing=180)}),
        ("Not even a 6", {"target": foe("Heavy Foot", y=24)}),
    ],
)
def test_what_stops_a_shot(reason, setting):
    own = [company("Crossbows"), *filter(None, [setting.pop("friend", None)])]
    game = field(own, setting.pop("target", foe("Light Foot", y=24)), **setting)
    refusal = game.check(orders.attack(Kind.SHOOT, 0, len(own)))
    assert refusal is None if reason is None else reason in refusal


@pytest.mark.parametrize(("roll", "status"), [(2, Status.ROUTED), (3, Status.STANDING)])
def test_morale_is_checked_once_for_all_the_turns_losses(roll, status):
    own = [company("Crossbows", 1, x=x, y=12) for x in (17, 18, 19)]
    game = field(own, foe("Light Foot"))
    with loaded_dice(6, 6, 6, 3, roll):
        for shooter in range(3):
            game.apply(orders.attack(Kind.SHOOT, shooter, 3))
        entries = end_turns(game)
    assert only(entries, MoraleChecked).needed == 9 - 1 - 7 // 3
    assert game.battle.units[3].status == status
    assert len(events(entries, Routed)) == game.over == (status == Status.ROUTED)


@pytest.mark.parametrize(
    ("attacker", "target", "order"),
    [
        (company("Pikemen", 5, y=16), foe("Light Foot"), orders.attack(Kind.FIGHT, 0, 1)),
        (company("Ogres", 4, y=16), foe("Gnoll Medium Foot", 6), orders.attack(Kind.FIGHT, 0, 1)),
        (company("Ghouls", 5, y=16), foe("Ogres", 4), orders.attack(Kind.FIGHT, 0, 1)),
        (company("Archers", 5), foe("Light Horse", 4), SHOT),
        (company("Archers", 3, y=12), foe(troops("Titan", health=3), 1), SHOT),
        (company("Wizard, 11th Level", 1, y=8), foe("Light Foot", 13), orders.attack(Kind.WAND, 0, 1)),
    ],
)
def test_the_forecast_is_the_distribution_of_the_rolled_attack(attacker, target, order):
    start, trials = field(attacker, target).battle, 1200
    odds = forecast(start, order)[0].odds
    kills, routs = collections.Counter(), 0
    for trial in range(trials):
        battle = copy_of(start)
        reseed(battle.dice, 7, trial)
        turns.obey(battle, order)
        turns.finish_turn(battle)
        kills[target.figures - battle.units[1].figures] += 1
        routs += battle.units[1].status == Status.ROUTED
    assert max(kills) < len(odds.kills)
    for count, chance in [*((kills[lost], chance) for lost, chance in enumerate(odds.kills)), (routs, odds.rout)]:
        assert abs(count - trials * chance) <= 4 * math.sqrt(trials * chance * (1 - chance)) + 1
