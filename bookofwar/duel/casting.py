"""Step 1 of a turn: spells and wands, by fixed tactics. A duel with a caster is a single bout."""

import math

from bookofwar.duel.blows import blast, hurt, reveal, threaten
from bookofwar.duel.dice import below, two_dice
from bookofwar.duel.events import Blasted, ChangedWeather, Means, Moved, MovedEarth
from bookofwar.duel.sizing import size_up
from bookofwar.duel.state import ONLY, Duel, Unit, stands, tell
from bookofwar.rules import magic
from bookofwar.rules.formation import QUARTERS_PER_INCH, base_depth, unit_depth
from bookofwar.rules.magic import MAGIC_RANGE, SPELL_POINTS, Energy
from bookofwar.rules.ruleset import Weather
from bookofwar.rules.terrain import Terrain
from bookofwar.rules.troops import Troops
from bookofwar.rules.weather import can_shift, stepped, wettest

MOVE_EARTH_ONE_IN = 4
FIREBALL_SIDE = magic.FIREBALL_RADIUS * math.sqrt(math.pi)  # of a square as large as the burst


def thirst(troops: Troops) -> int:
    """How much it gains by wet weather."""
    likes = troops.light_weakness + troops.giant_class + troops.weather_control + troops.wand
    return likes - troops.mounts


def weather_step(duel: Duel, unit: Unit, enemy: Unit) -> int:
    """The step that it wants and may take: 1 is wetter, -1 drier, and 0 none."""
    lead = thirst(unit.troops) - thirst(enemy.troops)
    step = max(-1, min(1, lead if lead else Weather.CLOUDY - duel.weather))
    # On the short scale, which has no storm, the natural weather sets no limit in a duel.
    anchor = duel.natural if wettest(duel.rules) == Weather.STORMY else duel.weather
    return step if can_shift(duel.rules, anchor, duel.weather, step) else 0


def control_weather(duel: Duel, unit: Unit, enemy: Unit) -> None:
    for _ in range(unit.bodies[ONLY].figures):
        duel.weather = stepped(duel.rules, duel.weather, weather_step(duel, unit, enemy))
    tell(duel, ChangedWeather(unit, duel.weather))
    size_up(duel)


def strayed(duel: Duel) -> int:
    die = magic.stray_die(duel.distance)
    return magic.stray(die, two_dice(duel.streams[ONLY], die))


def fire_wand(duel: Duel, unit: Unit, enemy: Unit) -> None:
    body = enemy.bodies[ONLY]
    for _ in range(unit.bodies[ONLY].figures * magic.BOLTS_PER_FIGURE):
        if stands(duel, enemy):
            hit = magic.bolt_hits(strayed(duel), enemy.troops, body.figures, body.files)
            blast(duel, ONLY, unit, enemy, Means.WAND, Energy.LIGHTNING, SPELL_POINTS, 1 if hit else 0)


def figures_under(enemy: Unit, off_centre: int, length: float, width: float) -> int:
    """Those touched by a template of this many inches, aimed at the middle of the unit and strayed along the line."""
    body = enemy.bodies[ONLY]
    half_depth = unit_depth(enemy.troops, body.figures, body.files) / QUARTERS_PER_INCH / 2
    covered = min(half_depth, off_centre + length / 2) - max(-half_depth, off_centre - length / 2)
    ranks = math.ceil(max(covered, 0.0) * QUARTERS_PER_INCH / base_depth(enemy.troops))
    files = min(body.files, math.ceil(width * QUARTERS_PER_INCH / enemy.troops.width))
    return min(body.figures, ranks * files)


def cast_template(duel: Duel, unit: Unit, enemy: Unit) -> bool:
    """Fireball, else Lightning Bolt (ours). Neither is cast in melee, where it would fall on the caster too."""
    if not 0 < duel.distance <= MAGIC_RANGE:
        return False
    if unit.fireballs and duel.distance > magic.FIREBALL_RADIUS and not magic.immune(enemy.troops, Energy.FIRE):
        unit.fireballs -= 1
        means, energy, length, width = Means.FIREBALL, Energy.FIRE, FIREBALL_SIDE, FIREBALL_SIDE
    elif unit.lightning_bolts and not magic.immune(enemy.troops, Energy.LIGHTNING):
        unit.lightning_bolts -= 1
        means, energy = Means.LIGHTNING_BOLT, Energy.LIGHTNING
        length, width = magic.LIGHTNING_LENGTH, magic.LIGHTNING_WIDTH
    else:
        return False
    for _ in range(unit.bodies[ONLY].figures):
        if stands(duel, enemy):
            blast(
                duel, ONLY, unit, enemy, means, energy, SPELL_POINTS, figures_under(enemy, strayed(duel), length, width)
            )
    return True


def cast_spell(duel: Duel, unit: Unit, enemy: Unit) -> bool:
    """The first of the three spells that applies."""
    left = unit.troops.spells - unit.spells_cast
    if not left:
        return False
    if unit.spells_cast == 0 and weather_step(duel, unit, enemy):
        control_weather(duel, unit, enemy)
    elif unit.spells_cast == 1 and duel.ground == Terrain.OPEN and below(duel.streams[ONLY], MOVE_EARTH_ONE_IN) == 0:
        duel.ground = Terrain.HILL
        tell(duel, MovedEarth(unit))
        size_up(duel)
    elif duel.distance <= MAGIC_RANGE and magic.death_spell_affects(enemy.troops):
        threaten(duel, enemy)
        tell(duel, Blasted(unit, Means.DEATH_SPELL, 0))
        hurt(duel, ONLY, enemy, magic.death_spell_damage(unit.bodies[ONLY].figures))
    else:
        return False
    unit.spells_cast += 1
    return True


def cast(duel: Duel, unit: Unit, enemy: Unit, riding: bool) -> bool:
    """Whether magic took its turn. A leader that is `riding` in a unit leaves the walking to the unit."""
    if unit.can_control_weather and weather_step(duel, unit, enemy):
        unit.can_control_weather = False
        control_weather(duel, unit, enemy)
    elif not (cast_spell(duel, unit, enemy) or cast_template(duel, unit, enemy)):
        if unit.troops.wand and duel.distance <= MAGIC_RANGE:
            fire_wand(duel, unit, enemy)
        elif unit.troops.wand and not riding:
            duel.distance -= 1
            tell(duel, Moved(unit, 1, duel.distance))
        else:
            return False
    reveal(duel, unit)
    return True
