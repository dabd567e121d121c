"""Copies of a battle: whole, or as one side knows it."""

import copy
import dataclasses

from bookofwar.battle.state import BOTH_SIDES, NOBODY, Battle, Unit, known
from bookofwar.rules.dice import Dice


def copy_of(battle: Battle) -> Battle:
    return Battle(
        [copy.copy(unit) for unit in battle.units],
        [copy.copy(tile) for tile in battle.tiles],
        battle.table,
        dataclasses.replace(battle.turn, log=[]),
        battle.rules,
        dataclasses.replace(battle.dice, rolled=[]),
    )


def view_of(battle: Battle, side: int) -> Battle:
    """A copy without the dice to come. An enemy that is `hidden` stays on the list, but nothing says where it is.

    BOTH_SIDES is the referee's view, in which hidden units keep their places.
    """
    view = copy_of(battle)._replace(dice=Dice())
    for unit in view.units:
        if not known(unit, side):
            blank(view, unit)
    if side != BOTH_SIDES:
        setattr(view.turn, "first_pick" if side else "second_pick", 0)
    return view


def blank(battle: Battle, unit: Unit) -> None:
    if unit.host != NOBODY:
        battle.units[unit.host].leader = NOBODY
    unit.host = unit.leader = NOBODY
    unit.x = unit.y = unit.facing = unit.spent = 0.0
    unit.centre_x = unit.centre_y = unit.dx = unit.half_width = unit.half_depth = 0.0
    unit.dy, unit.ground, unit.files = 1.0, battle.table.ground, 1
