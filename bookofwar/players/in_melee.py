"""What a unit that begins its turn in melee does before it fights."""

from bookofwar.battle.field.geometry import Face, face_met
from bookofwar.battle.field.placing import touches
from bookofwar.battle.moves.movement import check_move
from bookofwar.battle.orders import Order, advance, back, end_turn, face, reform
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.routes import steer
from bookofwar.battle.state import NOBODY, Battle, Unit, box_of, move_left, on_table
from bookofwar.players.memory import Memory, Skill
from bookofwar.players.survey import can_harm
from bookofwar.rules.formation import files_to_wrap, perimeter
from bookofwar.rules.melee import whirls_through


def melee_order(battle: Battle, memory: Memory, unit: Unit) -> Order:
    """Spread out as in a duel. The captain also faces an attack from behind, and backs out of a hopeless fight."""
    box, around, behind, hopeless = box_of(unit), 0, NOBODY, True
    for enemy in battle.units:
        if enemy.side != unit.side and on_table(enemy) and touches(enemy, box):
            around += perimeter(enemy.troops, enemy.figures, enemy.files)
            hopeless &= not can_harm(battle, unit, enemy)
            if face_met(box_of(enemy), box) == Face.REAR and unit.foes == 1:
                behind = enemy.index
            if whirls_through(unit.troops, enemy.troops):
                angle, distance = steer(unit, enemy.centre_x, enemy.centre_y)
                order = advance(unit.index, angle, distance + enemy.half_width + enemy.half_depth + 1)
                if check_move(battle, unit, order) == Refusal.NONE:
                    return order
    captain = memory.staff.skill == Skill.CAPTAIN
    if captain and hopeless:
        for share in (2.0, 4.0, 16.0):
            order = back(unit.index, move_left(battle, unit) / share)
            if check_move(battle, unit, order) == Refusal.NONE:
                return order
    for files in range(files_to_wrap(battle.rules, unit.troops, unit.figures, unit.files, around), unit.files, -1):
        if check_move(battle, unit, reform(unit.index, files)) == Refusal.NONE:
            return reform(unit.index, files)
    if captain and behind != NOBODY and check_move(battle, unit, face(unit.index, behind)) == Refusal.NONE:
        return face(unit.index, behind)
    return end_turn()
