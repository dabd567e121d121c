"""Spells as rows of a table: the game's own, and the form that a user's take. `magic.py` says what they do."""

from dataclasses import dataclass, field
from enum import IntEnum

MOST_SPELLS = 16  # different ones that a type may have, the game's included
ENDLESS = -1  # castings
MAGIC_RANGE = 24
LINE_WIDTH = 0.75
WALL_LENGTH, WALL_THICKNESS = 3.0, 0.5


class Energy(IntEnum):
    FIRE = 0
    COLD = 1
    LIGHTNING = 2
    ACID = 3
    POISON = 4
    MULTI = 5  # fire or poison, whichever hurts
    DEATH = 6  # touches only small, living troops, and they have no save
    MAGIC = 7  # nobody is immune


class Effect(IntEnum):
    HARM = 0
    CONTROL_WEATHER = 1
    MOVE_EARTH = 2
    ANIMATE_TREES = 3
    # Only characters have the rest.
    SLEEP = 4
    MISSILES = 5
    CLOUD = 6
    TURN = 7
    BLESS = 8
    CURE = 9
    WALL = 10


class Shape(IntEnum):
    """What a spell is aimed at, and whom it catches."""

    UNIT = 0  # one enemy, without fail
    CIRCLE = 1
    LINE = 2
    CONE = 3  # half as wide as it is long
    BOLTS = 4  # at one enemy. Each may miss, and strikes one figure
    TERRAIN = 5
    NOTHING = 6
    FRIEND = 7  # one of the caster's own side, or itself
    WALL = 8  # across the line of sight, at a point


class Known(IntEnum):
    """The game's spells, each of which has a kind of order to itself."""

    WAND = 0
    DEATH_SPELL = 1
    FIREBALL = 2
    LIGHTNING_BOLT = 3
    CONTROL_WEATHER = 4
    MOVE_EARTH = 5
    ANIMATE_TREES = 6
    OTHER = 7


@dataclass(frozen=True, slots=True, kw_only=True)
class Spell:
    """A spell, and how often the type that has it may cast it. Lengths are inches.

    >>> storm = Spell(name="Ice Storm", shape=Shape.CIRCLE, size=1.5, range=12, energy=Energy.COLD, points=6)
    >>> sorcerer = Troops(name="Sorcerer", cost=60, move=12, armor=4, health=1, solo=True, own_spells=(storm,))
    """

    name: str
    known_as: Known = Known.OTHER
    effect: Effect = Effect.HARM
    shape: Shape
    size: float = 0.0  # a circle's radius, or the length of a line or a cone
    range: float = 0.0
    energy: Energy = Energy.MAGIC
    points: int = 0  # on each figure caught. With the shape UNIT they are the damage to the whole unit
    per_figure: bool = False  # the points are for each of the caster's figures
    castings: int = 1
    shared: bool = False  # all such spells draw on the same castings


@dataclass
class Spellbook:
    """A unit's spells, and the castings that each has left. A spell's place in it is its *slot*."""

    size: int = 0
    spells: tuple[Spell, ...] = field(default=(), metadata={"shape": (MOST_SPELLS,)})
    left: list[int] = field(default_factory=list, metadata={"shape": (MOST_SPELLS,)})


WAND = Spell(
    name="Wand", known_as=Known.WAND, shape=Shape.BOLTS, range=24.0, energy=Energy.LIGHTNING, points=6, castings=ENDLESS
)
DEATH_SPELL = Spell(
    name="Death Spell",
    known_as=Known.DEATH_SPELL,
    shape=Shape.UNIT,
    range=24.0,
    energy=Energy.DEATH,
    points=4,
    per_figure=True,
    shared=True,
)
FIREBALL = Spell(
    name="Fireball", known_as=Known.FIREBALL, shape=Shape.CIRCLE, size=2.0, range=24.0, energy=Energy.FIRE, points=6
)
LIGHTNING_BOLT = Spell(
    name="Lightning Bolt",
    known_as=Known.LIGHTNING_BOLT,
    shape=Shape.LINE,
    size=6.0,
    range=24.0,
    energy=Energy.LIGHTNING,
    points=6,
)
CONTROL_WEATHER = Spell(
    name="Control Weather",
    known_as=Known.CONTROL_WEATHER,
    effect=Effect.CONTROL_WEATHER,
    shape=Shape.NOTHING,
    shared=True,
)
MOVE_EARTH = Spell(
    name="Move Earth", known_as=Known.MOVE_EARTH, effect=Effect.MOVE_EARTH, shape=Shape.TERRAIN, range=24.0, shared=True
)
ANIMATE_TREES = Spell(
    name="Animate Trees", known_as=Known.ANIMATE_TREES, effect=Effect.ANIMATE_TREES, shape=Shape.TERRAIN, range=6.0
)

# Each of the game's spells, and the field of `Troops` that gives its castings.
GAME_SPELLS = (
    (WAND, "wand"),
    (DEATH_SPELL, "spells"),
    (FIREBALL, "fireball"),
    (LIGHTNING_BOLT, "lightning_bolt"),
    (CONTROL_WEATHER, "spells"),
    (MOVE_EARTH, "spells"),
    (ANIMATE_TREES, "animate_trees"),
)


_OTHER_EFFECTS = {
    Effect.CONTROL_WEATHER: "its side may move the weather a step each turn",
    Effect.MOVE_EARTH: "shifts a hill, or throws down a section of wall, within {range:g} inches",
    Effect.SLEEP: "fells 2d8 living creatures of 1 hit die, 2d6 of 2, d6 of 3 or one of 4, within {range:g} inches",
    Effect.MISSILES: "{points} times d6+1 hit points, without fail, on an enemy within {range:g} inches",
    Effect.CLOUD: "kills the living of up to 4 hit dice within {size:g} inches of a point up to {range:g} inches away",
    Effect.TURN: "drives off or destroys 2d6 undead within {range:g} inches, if the cleric's roll succeeds",
    Effect.BLESS: "+1 to morale and on the d20, for {points} turns, to a unit within {range:g} inches and not in melee",
    Effect.CURE: "d6+1 hit points to a character or another solo within {range:g} inch",
    Effect.WALL: "a wall 3 inches long, up to {range:g} inches away, that bars the way and the view for {points} turns",
}


def described(spell: Spell) -> str:
    """What a spell does, such as "3 points of magic to one enemy unit within 15 inches"."""
    if spell.effect in _OTHER_EFFECTS:
        return _OTHER_EFFECTS[spell.effect].format(points=spell.points, size=spell.size, range=spell.range)
    points, away = (
        f"{spell.points} point{'s' * (spell.points != 1)} of {spell.energy.name.lower()}",
        f"{spell.range:g} inches",
    )
    long = f"{spell.size:g} inches long" + f" that ends up to {away} away" * (spell.range > spell.size)
    where = {
        Shape.CIRCLE: f"on all within {spell.size:g} inches of a point up to {away} away",
        Shape.LINE: f"on all along a line {long}",
        Shape.CONE: f"on all in a cone {long}",
    }
    return f"{points} {where.get(spell.shape, f'to one enemy unit within {away}')}"
