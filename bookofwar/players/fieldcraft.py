"""Where stances, objectives, narrows and fortifications enter the computer's turn."""

from bookofwar.battle.field.geometry import length
from bookofwar.battle.marching import way_ahead
from bookofwar.battle.orders import Kind, Order, end_turn
from bookofwar.battle.setup.features import Stance
from bookofwar.battle.state import NOBODY, Battle, Unit, setting_up
from bookofwar.players.assault import assault_order, batter_order, plan_assault
from bookofwar.players.crossing import at_narrow, is_at, open_out
from bookofwar.players.features import Feature
from bookofwar.players.garrison import garrison_order, man_walls, watch_approaches
from bookofwar.players.memory import Memory, Task
from bookofwar.players.missions import assign_missions, hold_ground, stance_of
from bookofwar.players.ramparts import owns_works, survey_works
from bookofwar.players.scoring import best_option, noted
from bookofwar.players.weights import Role


def survey_field(battle: Battle, memory: Memory) -> None:
    """Once a turn. An army that has works of its own and faces the enemy's is taken for the attacker."""
    staff, side = memory.staff, battle.turn.side
    assign_missions(battle, memory)
    staff.storms = battle.table.fortified and owns_works(battle, 1 - side)
    staff.defends = battle.table.fortified and owns_works(battle, side)
    if battle.table.fortified and not setting_up(battle.turn):
        survey_works(battle, memory, 1 - side if staff.storms else side)
        if staff.storms:
            plan_assault(battle, memory)
        else:
            watch_approaches(battle, memory)


def wall_deployment(battle: Battle, memory: Memory, unit: Unit) -> Order:
    return man_walls(battle, unit) if memory.staff.defends else end_turn()


def standing_order(battle: Battle, memory: Memory, unit: Unit) -> tuple[bool, Order]:
    """For a unit out of melee: whether its stance or the works settle what it does, and the order if so."""
    staff, stance = memory.staff, stance_of(battle, unit)
    if stance == Stance.HOLD:
        return True, hold_ground(battle, memory.tasks[unit.index], unit)
    if unit.works != NOBODY and not unit.troops.flight:
        own = battle.tiles[unit.works].owner == unit.side
        return garrison_order(battle, memory, unit) if own else assault_order(battle, memory, unit)
    if stance == Stance.GUARD or stance == Stance.SKIRMISH:
        return False, end_turn()
    if staff.storms:
        return assault_order(battle, memory, unit)
    return garrison_order(battle, memory, unit) if staff.defends and stance == Stance.NONE else (False, end_turn())


def means_to_cross(battle: Battle, memory: Memory, unit: Unit) -> bool:
    """For the unit in hand: unless it has a shot or a charge here, or is to let the enemy come."""
    task, best = memory.tasks[unit.index], memory.options[best_option(memory)]
    if unit.acted or noted(best, Feature.CHARGE) > 0:
        return False
    if task.urgency:
        return length(task.post_x - unit.x, task.post_y - unit.y) > task.radius and (
            task.urgency >= 1 or not best.volley
        )
    waits = task.role == Role.RESERVE or task.role == Role.KEPT_SAFE or memory.staff.lead_on_time >= 0.5
    return not (waits or (best.volley > 0 and task.role != Role.SHOCK))


def crossing_order(battle: Battle, memory: Memory, unit: Unit) -> Order:
    """Once its options are listed. At a narrow, it is taken out of hand, and this order or waiting stands instead."""
    staff = memory.staff
    if staff.narrow:
        lane = way_ahead(battle, unit, staff.end_x, staff.end_y)[2]
        if is_at(battle, unit, lane) and means_to_cross(battle, memory, unit):
            staff.in_hand = NOBODY
            return at_narrow(battle, memory, unit, lane)
        return end_turn()
    order = open_out(battle, memory.tasks[unit.index], unit)
    if order.kind != Kind.END_TURN:
        staff.in_hand = NOBODY
    return order


def siege_fire(battle: Battle, memory: Memory, unit: Unit) -> Order:
    return batter_order(battle, memory, unit) if memory.staff.storms else end_turn()


def stands_fast(battle: Battle, task: Task, unit: Unit) -> bool:
    """For a unit in melee. Only an edge that it must leave by is worth turning its back for."""
    if task.radius > 0:
        task.urgency = 0.0
    return stance_of(battle, unit) == Stance.HOLD or (unit.works != NOBODY and not unit.troops.flight)
