"""House rules for morale, all off by default: panic when a neighbour routs or a leader falls, and rallying."""

from bookofwar.battle.attacks.losses import roll_morale, rout
from bookofwar.battle.events import Rallied, tell
from bookofwar.battle.field.placing import room_near, set_down
from bookofwar.battle.field.sight import look_around
from bookofwar.battle.state import BOTH_SIDES, NOBODY, Battle, Shock, Status, Unit, allowance, standing
from bookofwar.rules.morale import Cause, checks_morale

RALLY_SPREAD = 12.0  # how far from the end of its flight a rallied unit looks for room


def spread_panic(battle: Battle) -> None:
    """At the end of a turn, each shocked unit checks once. If it routs, it may shock others."""
    again = battle.rules.panic_range > 0 or battle.rules.leader_panic
    while again:
        again = False
        for unit in battle.units:
            if unit.shock == Shock.NEIGHBOUR or unit.shock == Shock.LEADER:
                cause = Cause.NEIGHBOUR if unit.shock == Shock.NEIGHBOUR else Cause.LEADER
                unit.shock = Shock.CHECKED
                if standing(unit) and checks_morale(unit.troops) and not roll_morale(battle, unit, cause, 0):
                    rout(battle, unit)
                    again = True
    for unit in battle.units:
        unit.shock = Shock.NONE


def rally(battle: Battle) -> None:
    """At the start of a side's turn, each of its units that has routed since its last has one try."""
    for unit in battle.units:
        if unit.may_rally and unit.side == battle.turn.side:
            unit.may_rally = False
            if unit.status == Status.ROUTED and has_master(battle, unit):
                come_back(battle, unit)


def has_master(battle: Battle, unit: Unit) -> bool:
    return unit.controller == NOBODY or standing(battle.units[unit.controller])


def come_back(battle: Battle, unit: Unit) -> None:
    """It has run a full move toward its own edge, and spends this turn in forming up."""
    run, facing = (allowance(battle, unit), 180.0) if unit.side else (-allowance(battle, unit), 0.0)
    back = min(max(unit.y + run, 2 * unit.half_depth), battle.table.depth - 2 * unit.half_depth)
    found, x, y = room_near(battle, unit, unit.x, back, facing, RALLY_SPREAD, BOTH_SIDES, True)
    if found and roll_morale(battle, unit, Cause.RALLY, 0):
        unit.status, unit.acted, unit.spent = Status.STANDING, True, allowance(battle, unit)
        set_down(battle, unit, x, y, facing)
        tell(battle, Rallied(unit.index))
        look_around(battle, unit)
