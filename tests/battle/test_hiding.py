"""Hidden means hidden: nothing that a side is given depends on where an unseen enemy is."""

import pytest

from bookofwar.battle import orders
from bookofwar.battle.events import Charged, Revealed
from bookofwar.battle.forecast import after, forecast
from bookofwar.battle.orders import Kind
from bookofwar.battle.routes import toward
from bookofwar.rules.terrain import Terrain
from tests.battle.field import company, end_turns, field, foe, loaded_dice, only, tile, troops

WOOD = (tile(Terrain.WOODS, 18, 16),)
MAGE = troops("Wizard, 12th Level", fireball=1, detection=0)


def lurking(x, y):
    own = [company("Archers"), company(MAGE, 1, x=14)]
    return field(own, [foe("Light Foot", y=22), foe("Elf Elite Archers", 3, x=x, y=y)])


def test_views_refusals_and_previews_are_the_same_wherever_it_lurks():
    here, away = lurking(18, 14), lurking(5, 30)
    assert here.view(0) == away.view(0)
    for order in (orders.advance(0, 0, 10), orders.attack(Kind.SHOOT, 0, 2), orders.attack(Kind.SHOOT, 0, 3)):
        assert here.check(order) == away.check(order)
    assert toward(here.battle, here.battle.units[0], 18, 20) == toward(away.battle, away.battle.units[0], 18, 20)
    assert forecast(here.battle, orders.blast(Kind.FIREBALL, 1, 18, 14)) == []
    assert after(here.view(0), orders.advance(0, 0, 10)).units[0].y == 20


def test_the_real_move_stops_at_hidden_elves_and_cannot_be_taken_back():
    game = field(company("Light Foot"), foe("Elf Archers", y=15), tiles=WOOD)
    entries = game.apply(toward(game.view(0), game.battle.units[0], 18, 30)[0])
    assert (only(entries, Revealed).unit, only(entries, Charged).target, game.battle.units[0].y) == (1, 1, 15)
    assert not game.can_undo


def test_a_hidden_units_moves_are_kept_from_the_enemys_log():
    game = lurking(5, 30)
    end_turns(game)
    (entry,) = game.apply(orders.advance(3, 0, 5))
    assert (entry.seen_by(0), entry.seen_by(1)) == (False, True)


@pytest.mark.parametrize(
    ("kind", "order"),
    [("Elf Elite Archers", orders.attack(Kind.SHOOT, 0, 1)), (MAGE, orders.attack(Kind.WAND, 0, 1))],
)
def test_it_is_seen_for_good_once_it_attacks(kind, order):
    game = field(company(kind, 1), foe("Ogres"))
    assert game.view(1).units[0].hidden
    with loaded_dice(6):
        game.apply(order)
        end_turns(game, 2)
    assert game.view(1).units[0].y == 10


def test_woods_cover_ends_outside_the_wood():
    game = field(company("Elf Light Foot", y=16), foe("Ogres", y=32), tiles=WOOD)
    game.apply(orders.advance(0, 0, 1))
    assert game.battle.units[0].hidden
    assert only(game.apply(orders.advance(0, 0, 6)), Revealed).unit == 0


def test_an_invisible_leader_does_not_show_in_its_unit():
    view = field(company("Ogres"), foe("Pikemen", leader=MAGE)).view(0)
    assert (view.units[1].leader, view.units[2].host, view.units[2].y) == (-1, -1, 0)


def test_a_view_holds_no_future_dice():
    assert field(company("Ogres"), foe("Ogres"), seed=1).view(0) == field(company("Ogres"), foe("Ogres"), seed=2).view(
        0
    )
