"""What a unit that begins its turn in melee does before it fights."""

from bookofwar.battle.field.geometry import Face, face_met
from bookofwar.battle.field.placing import touches
from bookofwar.battle.moves.movement import check_move
from bookofwar.battle.orders import Order, advance, end_turn, face, reform
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.routes import steer
from bookofwar.battle.state import NOBODY, Battle, Unit, box_of, on_table
from bookofwar.players.fire import armed
from bookofwar.players.memory import Memory, Skill
from bookofwar.players.survey import can_harm
from bookofwar.players.weights import Role
from bookofwar.rules.formation import files_to_wrap, perimeter
from bookofwar.rules.melee import figures_fighting, whirls_through


def might_withdraw(battle: Battle, memory: Memory, unit: Unit) -> bool:
    """Shooters, solos, those kept safe or posted elsewhere, and any that can hurt none of its foes."""
    task, box, hopeless = memory.tasks[unit.index], box_of(unit), True
    for enemy in battle.units:
        if enemy.side != unit.side and on_table(enemy) and touches(enemy, box):
            if whirls_through(unit.troops, enemy.troops):
                return False
            hopeless &= not can_harm(battle, unit, enemy)
    return hopeless or armed(unit) or unit.troops.solo or task.role == Role.KEPT_SAFE or task.urgency > 1


def melee_order(battle: Battle, memory: Memory, unit: Unit) -> Order:
    """`rush` spreads out as in a duel. The captain does while more could fight, or faces an attack from behind."""
    box, around, room, behind = box_of(unit), 0, 0, NOBODY
    for enemy in battle.units:
        if enemy.side != unit.side and on_table(enemy) and touches(enemy, box):
            exposed = perimeter(enemy.troops, enemy.figures, enemy.files)
            around += exposed
            room += figures_fighting(unit.troops, unit.figures, enemy.troops, enemy.figures, exposed)
            if face_met(box_of(enemy), box) == Face.REAR and unit.foes == 1:
                behind = enemy.index
            if whirls_through(unit.troops, enemy.troops):
                angle, distance = steer(unit, enemy.centre_x, enemy.centre_y)
                order = advance(unit.index, angle, distance + enemy.half_width + enemy.half_depth + 1)
                if check_move(battle, unit, order) == Refusal.NONE:
                    return order
    captain = memory.staff.skill == Skill.CAPTAIN
    widest = files_to_wrap(battle.rules, unit.troops, unit.figures, unit.files, around)
    if captain:
        widest = min(room, unit.figures, unit.files + battle.rules.files_added_in_melee)
    for files in range(widest, unit.files, -1):
        if check_move(battle, unit, reform(unit.index, files)) == Refusal.NONE:
            return reform(unit.index, files)
    if captain and behind != NOBODY and check_move(battle, unit, face(unit.index, behind)) == Refusal.NONE:
        return face(unit.index, behind)
    return end_turn()
