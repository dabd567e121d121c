"""The turns of a duel, from its set-up to its end."""

from bookofwar.duel.blows import count_losses, reveal
from bookofwar.duel.casting import cast
from bookofwar.duel.events import Healed, TurnBegan, Unbound
from bookofwar.duel.sizing import size_up
from bookofwar.duel.state import Duel, Side, Unit, front, tell
from bookofwar.duel.tactics import close_and_fight, fight, reach_at, shoot, volley
from bookofwar.rules.formation import regenerated
from bookofwar.rules.troops import needs_controller

DRAW = 2  # as an outcome, beside the winning side's number
OUTCOMES = 3
TURN_LIMIT = 2 * 1000
# The slowest troops meet well within this many turns, so if nobody was at risk in all of them, nobody ever will be.
STALEMATE = 120


def act(duel: Duel, unit: Unit, enemy: Unit) -> int:
    """Cast, shoot, or close and fight: the first that applies. Returns the inches advanced."""
    if unit.caster and cast(duel, unit, enemy, False):
        return 0
    if duel.distance and reach_at(unit, enemy) and not unit.troops.melee_shot:
        return shoot(duel, unit, enemy)
    return close_and_fight(duel, unit, enemy)


def opponent(duel: Duel, unit: Unit, rival: Side) -> Unit:
    """A solo in contact seeks out the enemy's leader (ours). Troops cannot."""
    return rival.leader if unit.troops.solo and rival.leader.figures and not duel.distance else front(rival)


def lead(duel: Duel, side: Side, rival: Side, moved: int) -> None:
    """A leader adds its own casting, shot or blow to its unit's."""
    leader, enemy = side.leader, opponent(duel, side.leader, rival)
    if not enemy.figures or (leader.caster and cast(duel, leader, enemy, True)):
        return
    steady = moved <= side.unit.speed // 2
    if not duel.distance:
        reveal(duel, leader)
        fight(duel, leader, enemy, steady)
    elif steady and duel.distance <= reach_at(leader, enemy):
        volley(duel, leader, enemy, moved > 0)


def regroup(duel: Duel, side: Side) -> None:
    """Part a unit from its leader once either is gone."""
    unit = side.unit
    if unit.led and not (unit.figures and side.leader.figures):
        if unit.figures and needs_controller(unit.troops):
            unit.figures = 0
            tell(duel, Unbound(unit))
        if not duel.distance:
            reveal(duel, side.leader)
        size_up(duel)


def recover(duel: Duel, unit: Unit) -> None:
    """After the enemy's turn it checks morale, and then regenerates."""
    count_losses(duel, unit)
    pool = regenerated(unit.troops, unit.figures, unit.pool)
    if pool != unit.pool:
        tell(duel, Healed(unit, unit.pool - pool))
    unit.pool = pool


def take_turn(duel: Duel, unit: Unit, enemy: Unit) -> None:
    act(duel, unit, enemy)
    recover(duel, enemy)


def take_turn_with_leaders(duel: Duel, side: Side, rival: Side) -> None:
    unit, led = front(side), side.unit.led
    moved = act(duel, unit, opponent(duel, unit, rival))
    regroup(duel, rival)
    if led:
        lead(duel, side, rival, moved)
        regroup(duel, rival)
    recover(duel, rival.unit)
    recover(duel, rival.leader)
    regroup(duel, side)
    regroup(duel, rival)


def fight_out(duel: Duel, side: Side, rival: Side) -> int:
    """Play from the turn of `side` to the end. Returns the winner's number, or DRAW."""
    leaders = side.has_leader or rival.has_leader
    while duel.turn < min(TURN_LIMIT, duel.last_threat + STALEMATE):
        tell(duel, TurnBegan(duel.turn // 2 + 1, side.unit.side))
        if leaders:
            take_turn_with_leaders(duel, side, rival)
        else:
            take_turn(duel, side.unit, rival.unit)
        if not rival.unit.figures + rival.leader.figures:
            return side.unit.side
        if not side.unit.figures + side.leader.figures:
            return rival.unit.side
        duel.first_contact = duel.first_contact and duel.distance > 0
        duel.turn += 1
        side, rival = rival, side
    return DRAW
