"""Wands and spells on the table."""

from bookofwar.battle.attacks.losses import blast, suffer, would_kill
from bookofwar.battle.attacks.shooting import range_to
from bookofwar.battle.events import Cast, Strayed, Withered, tell
from bookofwar.battle.field.geometry import SLACK, Box, distance_to, heading, length, line_box, point_at, separation
from bookofwar.battle.field.placing import near, room_near, set_down
from bookofwar.battle.field.sight import look_around, reveal, screened, sees_unit
from bookofwar.battle.field.tiles import check_tile_place, distance_to_tile, ground_at, in_play, lay
from bookofwar.battle.orders import Kind, Order
from bookofwar.battle.refusals import Refusal
from bookofwar.battle.state import (
    BOTH_SIDES,
    NOBODY,
    Battle,
    Phase,
    Status,
    Unit,
    body_of,
    box_of,
    on_table,
    setting_up,
    shooting_over,
    standing,
)
from bookofwar.rules import magic
from bookofwar.rules.dice import roll
from bookofwar.rules.formation import QUARTERS_PER_INCH, base_depth, default_files, ranks
from bookofwar.rules.magic import MAGIC_RANGE, SPELL_POINTS, Energy
from bookofwar.rules.morale import chance_below
from bookofwar.rules.ruleset import WeatherControl
from bookofwar.rules.terrain import Terrain

CLOCK = 12  # the die that gives the direction in which a template strays
TREES_SPREAD = 12.0  # how far from their wood animated trees may have to stand


def castings(unit: Unit, kind: Kind) -> tuple[int, int]:
    """How many of that kind of magic it began with, and has left. A wand never runs out."""
    troops = unit.troops
    if kind == Kind.WAND:
        return troops.wand, troops.wand
    if kind == Kind.FIREBALL:
        return troops.fireball, unit.fireballs
    if kind == Kind.LIGHTNING:
        return troops.lightning_bolt, unit.lightning_bolts
    if kind == Kind.ANIMATE_TREES:
        return troops.animate_trees, int(unit.trees != NOBODY)
    return troops.spells, unit.spells


def may_cast(battle: Battle, unit: Unit, kind: Kind) -> Refusal:
    """Magic takes the place of the caster's other actions. A leader may be carried along by its unit."""
    had, left = castings(unit, kind)
    if not left:
        return Refusal.USED_UP if had else Refusal.NO_ABILITY
    if unit.acted:
        return Refusal.HAS_ACTED
    if shooting_over(battle.turn):
        return Refusal.TOO_LATE
    if body_of(battle, unit).withdrew:
        return Refusal.WITHDREW
    if kind == Kind.CONTROL_WEATHER:
        if unit.controls_weather:
            return Refusal.NO_CHANGE
        if battle.rules.weather_control == WeatherControl.ONCE and battle.turn.phase != Phase.DEPLOY:
            return Refusal.WEATHER_PICKED
    return Refusal.HAS_MOVED if unit.spent > 0 else Refusal.NONE


def check_victim(battle: Battle, unit: Unit, kind: Kind, target: Unit) -> Refusal:
    """For a wand or a Death Spell."""
    if range_to(battle, unit, target) > MAGIC_RANGE + SLACK:
        return Refusal.OUT_OF_RANGE
    if target.host != NOBODY and not unit.troops.solo:
        return Refusal.GUARDED
    if kind == Kind.WAND:
        if magic.immune(target.troops, Energy.LIGHTNING):
            return Refusal.CANNOT_HURT
    elif not magic.death_spell_affects(target.troops):
        return Refusal.CANNOT_HURT
    seen = sees_unit(battle, body_of(battle, unit), unit.x, unit.y, unit.ground, body_of(battle, target))
    return Refusal.NONE if seen else Refusal.NO_SIGHT


def check_aim(battle: Battle, unit: Unit, x: float, y: float) -> Refusal:
    """For a template, which troops do not block."""
    if length(x - unit.x, y - unit.y) > MAGIC_RANGE + SLACK:
        return Refusal.OUT_OF_RANGE
    if not (0 <= x <= battle.table.width and 0 <= y <= battle.table.depth):
        return Refusal.OFF_TABLE
    return Refusal.NO_SIGHT if screened(battle, unit.x, unit.y, x, y, x, y) else Refusal.NONE


def check_tile_spell(battle: Battle, unit: Unit, order: Order) -> Refusal:
    earth = order.kind == Kind.MOVE_EARTH
    if not 0 <= order.target < len(battle.tiles):
        return Refusal.WRONG_TILE
    tile = battle.tiles[order.target]
    if not in_play(tile) or tile.kind != (Terrain.HILL if earth else Terrain.WOODS):
        return Refusal.WRONG_TILE
    if distance_to_tile(battle.table, tile, unit.x, unit.y) > (MAGIC_RANGE if earth else magic.TREES_RANGE):
        return Refusal.OUT_OF_RANGE
    if not earth:
        return Refusal.NONE
    if length(order.x - tile.x, order.y - tile.y) > battle.rules.move_earth_distance + SLACK:
        return Refusal.OUT_OF_RANGE
    return check_tile_place(battle, order.target, order.x, order.y, tile.angle)


def check_cast(battle: Battle, unit: Unit, order: Order) -> Refusal:
    kind = order.kind
    if setting_up(battle.turn) and not (battle.rules.weather_control == WeatherControl.ONCE and standing(unit)):
        return Refusal.NOT_NOW
    refusal = may_cast(battle, unit, kind)
    if refusal != Refusal.NONE or kind == Kind.CONTROL_WEATHER:
        return refusal
    if kind == Kind.WAND or kind == Kind.DEATH_SPELL:
        return check_victim(battle, unit, kind, battle.units[order.target])
    if kind == Kind.FIREBALL or kind == Kind.LIGHTNING:
        return check_aim(battle, unit, order.x, order.y)
    return check_tile_spell(battle, unit, order)


def cast(battle: Battle, unit: Unit, order: Order) -> None:
    kind = order.kind
    unit.acted = True
    reveal(battle, unit)
    tell(battle, Cast(unit.index, kind, order.target, order.x, order.y))
    if kind == Kind.WAND:
        fire_wand(battle, unit, battle.units[order.target])
    elif kind == Kind.FIREBALL or kind == Kind.LIGHTNING:
        throw_template(battle, unit, kind, order.x, order.y)
    elif kind == Kind.ANIMATE_TREES:
        wake_trees(battle, unit, order.target)
    else:
        unit.spells -= 1
        if kind == Kind.CONTROL_WEATHER:
            unit.controls_weather = True
        elif kind == Kind.MOVE_EARTH:
            lay(battle.tiles[order.target], order.x, order.y, battle.tiles[order.target].angle)
            survey(battle)
        else:
            target, damage = battle.units[order.target], magic.death_spell_damage(unit.figures)
            tell(battle, Withered(unit.index, target.index, damage, would_kill(target, damage)))
            suffer(battle, target, damage)


def roll_stray(battle: Battle, distance: float) -> int:
    die = magic.stray_die(distance - SLACK)
    return magic.stray(die, roll(battle.dice, 2, die)) if die > 1 else 0


def chance_to_harm(target: Unit, energy: Energy, points: int) -> float:
    """That energy is not ignored through immunity, resistance or a save."""
    resists_on, saves_on = magic.saves(target.troops, energy, points)
    return 0.0 if magic.immune(target.troops, energy) else chance_below(resists_on) * chance_below(saves_on)


def bolt_chance(target: Unit, figures: int, distance: float) -> float:
    """That a wand's bolt hits and harms the target while it has so many figures."""
    die = magic.stray_die(distance - SLACK)
    ways = 0
    for total in range(2, 2 * die + 1):
        inches = magic.stray(die, total)
        ways += (die - inches) * magic.bolt_hits(inches, target.troops, figures, min(target.files, figures))
    return ways / (die * die) * chance_to_harm(target, Energy.LIGHTNING, SPELL_POINTS)


def fire_wand(battle: Battle, unit: Unit, target: Unit) -> None:
    distance = range_to(battle, unit, target)
    for _ in range(magic.BOLTS_PER_FIGURE * unit.figures):
        if standing(target):
            inches = roll_stray(battle, distance)
            hit = magic.bolt_hits(inches, target.troops, target.figures, target.files)
            tell(battle, Strayed(unit.index, Kind.WAND, inches, not hit, target.centre_x, target.centre_y))
            if hit:
                blast(battle, unit, target, False, Energy.LIGHTNING, SPELL_POINTS, 1)


def template(caster: Unit, kind: Kind, x: float, y: float) -> Box:
    """A fireball's is the point at its centre. Lightning points away from the caster, and never starts behind it."""
    if kind == Kind.FIREBALL:
        return Box(x, y, 0.0, 1.0, 0.0, 0.0)
    line, half = line_box(caster.x, caster.y, x, y), magic.LIGHTNING_LENGTH / 2
    middle = max(2 * line.half_depth - half, half + magic.LIGHTNING_WIDTH)
    return Box(
        caster.x + line.dx * middle, caster.y + line.dy * middle, line.dx, line.dy, magic.LIGHTNING_WIDTH / 2, half
    )


def figures_under(unit: Unit, kind: Kind, area: Box) -> int:
    """The figures with any part of their base under the template."""
    if not near(unit, area, magic.FIREBALL_RADIUS):
        return 0
    half_width = unit.troops.width / QUARTERS_PER_INCH / 2
    half_depth = base_depth(unit.troops) / QUARTERS_PER_INCH / 2
    count = 0
    for figure in range(unit.figures):
        rank = min(figure // unit.files, ranks(unit.figures, unit.files) - 1)
        right = (2 * (figure % unit.files) + 1) * half_width - unit.half_width
        x, y = point_at(box_of(unit), right, unit.half_depth - (2 * rank + 1) * half_depth)
        base = Box(x, y, unit.dx, unit.dy, half_width, half_depth)
        if kind == Kind.FIREBALL:
            count += distance_to(base, area.x, area.y) < magic.FIREBALL_RADIUS - SLACK
        else:
            count += separation(base, area) < -SLACK
    return count


def throw_template(battle: Battle, unit: Unit, kind: Kind, x: float, y: float) -> None:
    unit.fireballs -= kind == Kind.FIREBALL
    unit.lightning_bolts -= kind == Kind.LIGHTNING
    inches = roll_stray(battle, length(x - unit.x, y - unit.y))
    if inches:
        dx, dy = heading(unit.facing + roll(battle.dice, 1, CLOCK) * 360 / CLOCK)
        x, y = x + dx * inches, y + dy * inches
    tell(battle, Strayed(unit.index, kind, inches, False, x, y))
    area = template(unit, kind, x, y)
    # All are counted before any fall, because losses move the figures that are left.
    for victim in battle.units:
        victim.caught = figures_under(victim, kind, area) if standing(victim) else 0
    for victim in battle.units:
        if victim.caught and standing(victim):
            reveal(battle, victim)
            energy = Energy.FIRE if kind == Kind.FIREBALL else Energy.LIGHTNING
            blast(battle, unit, victim, False, energy, SPELL_POINTS, victim.caught)


def survey(battle: Battle) -> None:
    """After the ground has changed under the armies."""
    for unit in battle.units:
        unit.ground = ground_at(battle, unit.x, unit.y)
    for unit in battle.units:
        if on_table(unit):
            look_around(battle, unit)


def wake_trees(battle: Battle, unit: Unit, woods: int) -> None:
    """The wood is gone, and the trees act from the next turn."""
    tile, trees = battle.tiles[woods], battle.units[unit.trees]
    unit.trees = NOBODY
    tile.kind = Terrain.OPEN
    trees.figures = magic.TREES_PER_FIGURE * unit.figures
    trees.files = default_files(trees.figures)
    found, x, y = room_near(battle, trees, tile.x, tile.y, unit.facing, TREES_SPREAD, BOTH_SIDES, True)
    if found:
        trees.status, trees.acted = Status.STANDING, True
        set_down(battle, trees, x, y, unit.facing)
    survey(battle)
