"""An army's plan, and the task that it gives each unit."""

from typing import NamedTuple

from bookofwar.battle.field.geometry import FAR, length, line_box
from bookofwar.battle.setup.features import Stance
from bookofwar.battle.state import NOBODY, Battle, Unit, is_lost, known, on_table, standing
from bookofwar.players.characters import assign_characters
from bookofwar.players.fire import armed
from bookofwar.players.memory import Memory, Plan
from bookofwar.players.missions import weigh_objectives
from bookofwar.players.weights import Role
from bookofwar.players.worth import price, stake, worth
from bookofwar.rules.terrain import full_move

FAST = 15  # inches a turn, from which troops count as horse
PRECIOUS = 2.0  # times its worth in extra worth, from which a unit is kept safe
HUNTED = 2.0  # times its price, that an enemy solo is worth besides to an army that hunts them
PATIENCE = 3  # quiet turns, after which nobody waits for the enemy or rides round it any longer
GUARD_AHEAD, GUARD_RADIUS, GUARD_URGENCY = 4.0, 4.0, 0.5


class Roles(NamedTuple):
    foot: Role
    horse: Role
    shooters: Role


# In the order of Plan.
ROLES = (
    Roles(Role.LINE, Role.LINE, Role.SHOOTER),
    Roles(Role.SHOCK, Role.SHOCK, Role.SHOOTER),
    Roles(Role.SHOCK, Role.SHOCK, Role.SHOCK),
    Roles(Role.RESERVE, Role.RESERVE, Role.RESERVE),
    Roles(Role.LINE, Role.LINE, Role.SKIRMISHER),
    Roles(Role.LINE, Role.FLANKER, Role.SHOOTER),
    Roles(Role.LINE, Role.LINE, Role.SHOOTER),
)
MEANINGS = {
    Plan.BALANCED: "each unit weighs its own chances",
    Plan.ATTACK: "foot and horse close at once, and the shooters cover them",
    Plan.CHARGE: "everybody closes, shooters too",
    Plan.HOLD: "it keeps its ground, and lets the enemy come",
    Plan.SKIRMISH: "its shooters keep their distance",
    Plan.FLANK: "its fastest troops go round a flank",
    Plan.HUNT: "it goes for the enemy's leaders and other solos",
}


def plans_for(battle: Battle, side: int) -> list[Plan]:
    """Those that ask something of this army that no earlier one does."""
    own = [unit for unit in battle.units if unit.side == side and not is_lost(unit)]
    enemies = [unit for unit in battle.units if unit.side != side and not is_lost(unit)]
    shooters, others = any(map(armed, own)), not all(map(armed, own))
    applies = {
        Plan.ATTACK: others,
        Plan.CHARGE: shooters,
        Plan.SKIRMISH: shooters,
        Plan.FLANK: any(full_move(unit.troops) >= FAST and not armed(unit) for unit in own),
        Plan.HUNT: any(unit.troops.solo for unit in enemies) and len(enemies) > 1,
    }
    return [plan for plan in Plan if applies.get(plan, True)]


def role_under(battle: Battle, memory: Memory, unit: Unit) -> Role:
    staff = memory.staff
    roles = ROLES[staff.plan]
    if stake(battle, memory, unit) > (1 + PRECIOUS) * worth(battle, unit):
        return Role.KEPT_SAFE
    role = roles.shooters if armed(unit) else roles.horse if full_move(unit.troops) >= FAST else roles.foot
    waits = role == Role.RESERVE or role == Role.FLANKER
    return Role.LINE if waits and staff.quiet > PATIENCE else role


def assign_tasks(battle: Battle, memory: Memory) -> None:
    """Once a turn, afresh. A mission may then overrule any of it."""
    side, tasks = battle.turn.side, memory.tasks
    for unit in battle.units:
        task = tasks[unit.index]
        task.urgency, task.ward, task.onward.wanted = 0.0, NOBODY, False
        task.listed_files = task.listed_files or unit.files * (unit.side == side and battle.turn.number > 0)
        hunted = memory.staff.plan == Plan.HUNT and unit.side != side and unit.troops.solo
        task.extra = HUNTED * price(unit) if hunted else 0.0
    for unit in battle.units:
        if unit.controller != NOBODY and not is_lost(unit):
            tasks[unit.controller].extra += unit.figures * unit.troops.cost
    if battle.table.mission_count:
        weigh_objectives(battle, memory)
    ward = NOBODY
    for unit in battle.units:
        if unit.side == side:
            tasks[unit.index].role = role_under(battle, memory, unit)
            if on_table(unit) and tasks[unit.index].role == Role.KEPT_SAFE:
                ward = unit.index
    memory.staff.ward = ward
    if len(battle.men):
        assign_characters(battle, memory)
    holds = memory.staff.plan == Plan.HOLD and memory.staff.quiet <= PATIENCE
    if ward != NOBODY and (holds or battle.table.mission_count > 0):
        appoint_guard(battle, memory, battle.units[ward])


def appoint_guard(battle: Battle, memory: Memory, ward: Unit) -> None:
    """The nearest unit that has nothing to shoot with."""
    guard, least = NOBODY, FAR
    for unit in battle.units:
        if unit.side == ward.side and on_table(unit) and not armed(unit):
            apart = length(unit.x - ward.x, unit.y - ward.y)
            if memory.tasks[unit.index].role != Role.KEPT_SAFE and unit.stance == Stance.NONE and apart < least:
                guard, least = unit.index, apart
    if guard != NOBODY:
        memory.tasks[guard].role, memory.tasks[guard].ward = Role.GUARD, ward.index


def post_guard(battle: Battle, memory: Memory, unit: Unit) -> None:
    """Just before it moves, a guard's post is set between its ward and the enemy nearest to that."""
    task = memory.tasks[unit.index]
    if task.ward == NOBODY or not standing(battle.units[task.ward]):
        return
    host = battle.units[task.ward].host
    ward = battle.units[task.ward if host == NOBODY else host]
    nearest = memory.tasks[ward.index].nearest
    task.post_x, task.post_y, task.radius = ward.x, ward.y, GUARD_RADIUS
    task.urgency = max(task.urgency, GUARD_URGENCY)
    if nearest != NOBODY and known(battle.units[nearest], unit.side):
        line = line_box(ward.x, ward.y, battle.units[nearest].x, battle.units[nearest].y)
        task.post_x, task.post_y = ward.x + line.dx * GUARD_AHEAD, ward.y + line.dy * GUARD_AHEAD
