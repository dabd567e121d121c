"""A turn of `rush` or `captain`, one order at a time: weather, moves, shots, and skirmishers' second moves."""

from bookofwar.battle.geometry import FAR
from bookofwar.battle.movement import may_move
from bookofwar.battle.orders import Kind, Order, end_turn, place_tile
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.state import NOBODY, Battle, Phase, Unit, body_of, move_left, on_table, standing
from bookofwar.players.deployment import deployment_order
from bookofwar.players.fire import armed, best_attack, nearest_attack, tile_spell
from bookofwar.players.in_melee import melee_order
from bookofwar.players.mind import Mind, Skill, Stage
from bookofwar.players.options import best_option, list_options, take
from bookofwar.players.rush import rush_move
from bookofwar.players.skies import weather_order
from bookofwar.players.steering import vetted
from bookofwar.players.survey import take_stock


def begin_stage(mind: Mind, stage: Stage) -> None:
    mind.staff.stage, mind.staff.cursor = stage, 0
    for plan in mind.plans:
        plan.moves = 1


def catch_up(battle: Battle, mind: Mind) -> None:
    """Start afresh if a new turn has begun."""
    if mind.staff.stamp != battle.turn.number:
        mind.staff.stamp = battle.turn.number
        begin_stage(mind, Stage.WEATHER)
        if battle.turn.phase > Phase.DEPLOY:
            take_stock(battle, mind)


def next_to_move(battle: Battle, mind: Mind) -> int:
    """Those nearest the enemy go first, and so clear the way for the rest."""
    chosen, least = NOBODY, 2 * FAR
    for unit in battle.units:
        plan = mind.plans[unit.index]
        if plan.moves and plan.gap < least and unit.side == battle.turn.side:
            if on_table(unit) and may_move(battle, unit) == Refusal.NONE and move_left(battle, unit) > 0:
                chosen, least = unit.index, plan.gap
            else:
                plan.moves = 0
    if chosen != NOBODY:
        mind.plans[chosen].moves -= 1
    return chosen


def move_order(battle: Battle, mind: Mind, unit: Unit) -> Order:
    if unit.foes:
        return melee_order(battle, mind, unit)
    if mind.staff.skill == Skill.RUSH:
        return vetted(battle, unit, rush_move(battle, mind, unit))
    if unit.trees != NOBODY and tile_spell(battle, unit, NOBODY).kind != Kind.END_TURN:
        return end_turn()
    list_options(battle, mind, unit)
    return vetted(battle, unit, take(mind, unit, best_option(mind)))


def fire_order(battle: Battle, mind: Mind, unit: Unit) -> Order:
    if mind.staff.skill == Skill.RUSH:
        return nearest_attack(battle, unit)
    order = best_attack(battle, unit)
    if order.kind == Kind.END_TURN and (unit.spells or unit.trees != NOBODY):
        return tile_spell(battle, unit, mind.plans[body_of(battle, unit).index].nearest)
    return order


def opening_order(battle: Battle, mind: Mind) -> Order:
    if battle.turn.phase == Phase.TERRAIN:
        tile = battle.tiles[battle.turn.tile]
        return place_tile(tile.x, tile.y, tile.angle)
    if mind.staff.skill == Skill.RUSH:
        return end_turn()
    order = deployment_order(battle, mind)
    return weather_order(battle, mind) if order.kind == Kind.END_TURN else order


def next_order(battle: Battle, mind: Mind) -> Order:
    """Melees are left to the end of the turn, where each unit strikes the foe that it can hurt most."""
    staff = mind.staff
    catch_up(battle, mind)
    if battle.turn.phase <= Phase.DEPLOY:
        return opening_order(battle, mind)
    while True:
        order = end_turn()
        if staff.stage == Stage.WEATHER:
            if staff.skill == Skill.CAPTAIN and battle.turn.phase == Phase.WEATHER:
                order = weather_order(battle, mind)
            if order.kind == Kind.END_TURN:
                begin_stage(mind, Stage.MOVE)
        elif staff.stage == Stage.FIRE:
            if staff.cursor == len(battle.units):
                begin_stage(mind, Stage.MOVE_AGAIN)
                continue
            unit = battle.units[staff.cursor]
            staff.cursor += 1
            if unit.side == battle.turn.side and standing(unit) and armed(unit):
                order = fire_order(battle, mind, unit)
        else:
            again = staff.stage == Stage.MOVE_AGAIN
            index = next_to_move(battle, mind) if not again or battle.turn.phase == Phase.SHOOT else NOBODY
            if index != NOBODY:
                order = move_order(battle, mind, battle.units[index])
            elif again:
                return order
            else:
                begin_stage(mind, Stage.FIRE)
        if order.kind != Kind.END_TURN:
            return order
