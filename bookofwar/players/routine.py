"""A turn of `rush` or `captain`, one order at a time: weather, moves, shots, and skirmishers' second moves."""

from bookofwar.battle.field.geometry import FAR
from bookofwar.battle.moves.movement import may_move
from bookofwar.battle.orders import Kind, Order, end_turn, place_tile
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.state import NOBODY, Battle, Phase, Unit, body_of, move_left, on_table, setting_up, standing
from bookofwar.players.deployment import deployment_order
from bookofwar.players.fire import armed, best_attack, has_spells, nearest_attack, tile_spell
from bookofwar.players.in_melee import melee_order
from bookofwar.players.memory import Memory, Skill, Stage
from bookofwar.players.options import best_option, list_options, take
from bookofwar.players.rush import rush_move
from bookofwar.players.steering import vetted
from bookofwar.players.survey import take_stock
from bookofwar.players.weather import weather_order


def begin_stage(memory: Memory, stage: Stage) -> None:
    memory.staff.stage, memory.staff.cursor = stage, 0
    for plan in memory.plans:
        plan.moves = 1


def catch_up(battle: Battle, memory: Memory) -> None:
    """Start afresh if a new turn has begun."""
    if memory.staff.stamp != battle.turn.number:
        memory.staff.stamp = battle.turn.number
        begin_stage(memory, Stage.WEATHER)
        if not setting_up(battle.turn):
            take_stock(battle, memory)


def next_to_move(battle: Battle, memory: Memory) -> int:
    """Those nearest the enemy go first, and so clear the way for the rest."""
    chosen, least = NOBODY, 2 * FAR
    for unit in battle.units:
        plan = memory.plans[unit.index]
        if plan.moves and plan.gap < least and unit.side == battle.turn.side:
            if on_table(unit) and may_move(battle, unit) == Refusal.NONE and move_left(battle, unit) > 0:
                chosen, least = unit.index, plan.gap
            else:
                plan.moves = 0
    if chosen != NOBODY:
        memory.plans[chosen].moves -= 1
    return chosen


def move_order(battle: Battle, memory: Memory, unit: Unit) -> Order:
    if unit.foes:
        return melee_order(battle, memory, unit)
    if memory.staff.skill == Skill.RUSH:
        return vetted(battle, unit, rush_move(battle, memory, unit))
    if unit.trees != NOBODY and tile_spell(battle, unit, NOBODY).kind != Kind.END_TURN:
        return end_turn()
    list_options(battle, memory, unit)
    return vetted(battle, unit, take(memory, unit, best_option(memory)))


def fire_order(battle: Battle, memory: Memory, unit: Unit) -> Order:
    if memory.staff.skill == Skill.RUSH:
        return nearest_attack(battle, unit)
    order = best_attack(battle, unit)
    if order.kind == Kind.END_TURN and has_spells(unit):
        return tile_spell(battle, unit, memory.plans[body_of(battle, unit).index].nearest)
    return order


def opening_order(battle: Battle, memory: Memory) -> Order:
    if battle.turn.phase == Phase.TERRAIN:
        tile = battle.tiles[battle.turn.tile]
        return place_tile(tile.x, tile.y, tile.angle)
    if memory.staff.skill == Skill.RUSH:
        return end_turn()
    order = deployment_order(battle, memory)
    return weather_order(battle, memory) if order.kind == Kind.END_TURN else order


def next_order(battle: Battle, memory: Memory) -> Order:
    """Melees are left to the end of the turn, where each unit strikes the foe that it can hurt most."""
    staff = memory.staff
    catch_up(battle, memory)
    if setting_up(battle.turn):
        return opening_order(battle, memory)
    while True:
        order = end_turn()
        if staff.stage == Stage.WEATHER:
            if staff.skill == Skill.CAPTAIN and battle.turn.phase == Phase.WEATHER:
                order = weather_order(battle, memory)
            if order.kind == Kind.END_TURN:
                begin_stage(memory, Stage.MOVE)
        elif staff.stage == Stage.FIRE:
            if staff.cursor == len(battle.units):
                begin_stage(memory, Stage.MOVE_AGAIN)
                continue
            unit = battle.units[staff.cursor]
            staff.cursor += 1
            if unit.side == battle.turn.side and standing(unit) and armed(unit):
                order = fire_order(battle, memory, unit)
        else:
            again = staff.stage == Stage.MOVE_AGAIN
            index = next_to_move(battle, memory) if not again or battle.turn.phase == Phase.SHOOT else NOBODY
            if index != NOBODY:
                order = move_order(battle, memory, battle.units[index])
            elif again:
                return order
            else:
                begin_stage(memory, Stage.FIRE)
        if order.kind != Kind.END_TURN:
            return order
