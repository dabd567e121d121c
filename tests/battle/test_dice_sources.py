import pytest

from bookofwar.battle import events, orders
from bookofwar.battle.game import faces_of
from bookofwar.battle.verifying import first_difference
from bookofwar.rules.dice import UNREAD, Throw, answering, showing
from tests.battle.field import company, field, foe, only
from tests.files.test_save import reloaded

SHOT = orders.attack(orders.Kind.SHOOT, 0, 1)


def volley(seed=1):
    return field(company("Archers", 5), foe("Light Foot", 20, y=14), seed=seed)


def test_a_person_is_asked_for_each_throw_and_believed(tmp_path):
    game, asked = volley(), []
    entries = game.apply(SHOT, lambda throw: asked.append(throw) or 7)
    assert asked == [Throw(10, 6, 4)]  # five archers shoot twice, at short range, at armor 4
    assert (game.battle.units[1].figures, faces_of(entries)) == (13, [UNREAD] * 10)
    entries = game.apply(orders.end_turn(), answering([2]))
    assert only(entries, events.Routed).unit == 1
    again = reloaded(game, tmp_path)
    assert (again.history, first_difference(again)) == (game.history, None)


def test_a_record_of_faces_gives_the_same_events_under_another_seed():
    entries = volley(1).apply(SHOT)
    assert volley(2).apply(SHOT) != entries
    assert volley(2).apply(SHOT, showing(faces_of(entries))) == entries


def test_a_throw_that_is_left_to_the_generator_is_the_one_that_it_would_have_rolled():
    game = volley()
    assert game.apply(SHOT, lambda throw: None) == volley().apply(SHOT)
    assert game.history[-1].told == ()


@pytest.mark.parametrize("answer", [11, -1, 2.5, [6] * 9, [7] * 10])
def test_an_impossible_answer_changes_nothing(answer):
    game = volley()
    with pytest.raises(ValueError, match="10d6 that need 4 or more cannot give"):
        game.apply(SHOT, lambda throw: answer)
    assert (game.battle, game.history) == (volley().battle, volley().history)
