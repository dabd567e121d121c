"""The captain's weather: rain on the enemy's bows, clear skies for its own, sun on orcs and mud for horse."""

from bookofwar.battle.attacks.casting import may_cast
from bookofwar.battle.orders import Kind, Order, control_weather, end_turn, shift_weather
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.state import NOBODY, Battle, Phase, Unit, body_of, known, on_table, standing
from bookofwar.battle.weather_control import check_shift, has_controller
from bookofwar.players.memory import Memory
from bookofwar.players.survey import find_nearest
from bookofwar.players.worth import worth
from bookofwar.rules.hitting import mean_damage
from bookofwar.rules.house import Contact
from bookofwar.rules.melee import melee_attack
from bookofwar.rules.missiles import Volley, has_missiles, range_band, shot_attack
from bookofwar.rules.ruleset import Weather, WeatherControl
from bookofwar.rules.terrain import full_move
from bookofwar.rules.weather import can_shift, stepped

SUN_DREAD = 0.03  # of its worth: what -1 to morale costs a unit in a turn of fighting
DISTANT = 0.1  # the weight of a unit that will not be in action this turn
WORTH_A_SPELL = 2.0  # points a turn


def turn_points(battle: Battle, memory: Memory, unit: Unit, weather: Weather) -> float:
    """What the unit may do to its nearest enemy in a turn of that weather. Before the battle all are in reach."""
    task, troops = memory.tasks[body_of(battle, unit).index], unit.troops
    if task.nearest == NOBODY:
        return 0.0
    enemy, move = battle.units[task.nearest], full_move(troops)
    gap = troops.range / 2 if battle.turn.phase == Phase.DEPLOY else task.gap
    blow = melee_attack(battle.rules, troops, enemy.troops, unit.files, Contact(weather))
    damage = mean_damage(blow, enemy.troops) * (1.0 if gap <= move else DISTANT)
    if has_missiles(troops) and not unit.foes:
        band = range_band(battle.rules, troops, gap)
        shot = shot_attack(battle.rules, troops, enemy.troops, unit.figures, Volley(weather, band, gap > troops.range))
        damage = mean_damage(shot, enemy.troops) * (1.0 if gap <= troops.range + move / 2 else DISTANT)
    return damage / enemy.troops.health * enemy.troops.cost


def advantage(battle: Battle, memory: Memory, weather: Weather) -> float:
    """Its own turn is played in that weather. So is the enemy's, unless the enemy can turn it again."""
    side = battle.turn.side
    contested = has_controller(battle, 1 - side) and battle.rules.weather_control == WeatherControl.PING_PONG
    total = 0.0
    for unit in battle.units:
        if standing(unit) and known(unit, side):
            points = turn_points(battle, memory, unit, weather) * (0.5 if contested and unit.side != side else 1.0)
            if unit.troops.light_weakness and weather == Weather.SUNNY:
                points -= SUN_DREAD * worth(battle, unit)
            total += points if unit.side == side else -points
    return total


def best_step(battle: Battle, memory: Memory) -> tuple[int, float]:
    """The step that helps most, or 0, and the points that it gains."""
    turn = battle.turn
    for unit in battle.units:
        if on_table(unit) and known(unit, turn.side):
            find_nearest(battle, memory, unit)
    best, present, gain = 0, advantage(battle, memory, turn.weather), 0.0
    for step in (-1, 1):
        if can_shift(battle.rules, turn.natural, turn.weather, step):
            points = advantage(battle, memory, stepped(battle.rules, turn.weather, step)) - present
            if points > gain + 1e-9:
                best, gain = step, points
    return best, gain


def weather_order(battle: Battle, memory: Memory) -> Order:
    """A shift, or the spell that allows one. END_TURN if the weather is best left alone."""
    side, caster = battle.turn.side, NOBODY
    before_battle = battle.turn.phase == Phase.DEPLOY
    if battle.turn.shifted or before_battle != (battle.rules.weather_control == WeatherControl.ONCE):
        return end_turn()
    if not has_controller(battle, side):
        for unit in battle.units:
            if unit.side == side and standing(unit) and may_cast(battle, unit, Kind.CONTROL_WEATHER) == Refusal.NONE:
                caster = unit.index
        if caster == NOBODY:
            return end_turn()
    step, gain = best_step(battle, memory)
    if caster != NOBODY:
        return control_weather(caster) if gain > WORTH_A_SPELL else end_turn()
    return shift_weather(step) if step and check_shift(battle, step) == Refusal.NONE else end_turn()
