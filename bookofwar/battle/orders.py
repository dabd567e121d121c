"""What a player may tell the army to do. Units and tiles are named by their index in the battle."""

from enum import IntEnum
from typing import NamedTuple

from bookofwar.battle.state import NOBODY


class Kind(IntEnum):
    END_TURN = 0
    PLACE_TILE = 1
    DEPLOY = 2
    SHIFT_WEATHER = 3
    JOIN = 4
    LEAVE = 5
    # Moves.
    ADVANCE = 6
    BACK = 7
    SIDESTEP = 8
    TURN = 9
    REFORM = 10
    FACE = 11
    TELEPORT = 12
    # Attacks.
    SHOOT = 13
    FIGHT = 14
    # Magic.
    WAND = 15
    DEATH_SPELL = 16
    FIREBALL = 17
    LIGHTNING = 18
    CONTROL_WEATHER = 19
    MOVE_EARTH = 20
    ANIMATE_TREES = 21


class Order(NamedTuple):
    """Make one with the functions below. They spell out every field, because compiled code knows no defaults."""

    kind: Kind
    unit: int = NOBODY
    target: int = NOBODY
    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    distance: float = 0.0
    number: int = 0


def is_move(kind: Kind) -> bool:
    return Kind.ADVANCE <= kind <= Kind.TELEPORT


def is_magic(kind: Kind) -> bool:
    return kind >= Kind.WAND


def end_turn() -> Order:
    """Also ends deployment. Units not yet deployed are placed, and melees not yet fought are fought."""
    return Order(Kind.END_TURN, NOBODY, NOBODY, 0.0, 0.0, 0.0, 0.0, 0)


def place_tile(x: float, y: float, angle: float) -> Order:
    return Order(Kind.PLACE_TILE, NOBODY, NOBODY, x, y, angle, 0.0, 0)


def deploy(unit: int, x: float, y: float, facing: float, files: int) -> Order:
    """It may be given again for the same unit until deployment ends."""
    return Order(Kind.DEPLOY, unit, NOBODY, x, y, facing, 0.0, files)


def shift_weather(step: int) -> Order:
    """+1 is wetter and -1 is drier."""
    return Order(Kind.SHIFT_WEATHER, NOBODY, NOBODY, 0.0, 0.0, 0.0, 0.0, step)


def join(solo: int, unit: int) -> Order:
    return Order(Kind.JOIN, solo, unit, 0.0, 0.0, 0.0, 0.0, 0)


def leave(leader: int, x: float, y: float) -> Order:
    """The leader steps out of its unit on the side toward (x, y)."""
    return Order(Kind.LEAVE, leader, NOBODY, x, y, 0.0, 0.0, 0)


def advance(unit: int, wheel: float, distance: float) -> Order:
    """Wheel by so many degrees clockwise, then go forward. Running into an enemy is a charge."""
    return Order(Kind.ADVANCE, unit, NOBODY, 0.0, 0.0, wheel, distance, 0)


def back(unit: int, distance: float) -> Order:
    return Order(Kind.BACK, unit, NOBODY, 0.0, 0.0, 0.0, distance, 0)


def sidestep(unit: int, distance: float) -> Order:
    """To the right, or to the left if the distance is negative."""
    return Order(Kind.SIDESTEP, unit, NOBODY, 0.0, 0.0, 0.0, distance, 0)


def turn(unit: int, angle: float) -> Order:
    """On the spot, by 90, -90 or 180 degrees. A solo or a single figure may turn by any angle."""
    return Order(Kind.TURN, unit, NOBODY, 0.0, 0.0, angle, 0.0, 0)


def reform(unit: int, files: int) -> Order:
    return Order(Kind.REFORM, unit, NOBODY, 0.0, 0.0, 0.0, 0.0, files)


def face(unit: int, attacker: int) -> Order:
    return Order(Kind.FACE, unit, attacker, 0.0, 0.0, 0.0, 0.0, 0)


def teleport(unit: int, x: float, y: float, facing: float) -> Order:
    """A jump onto an enemy lands against its nearest side."""
    return Order(Kind.TELEPORT, unit, NOBODY, x, y, facing, 0.0, 0)


def attack(kind: Kind, unit: int, target: int) -> Order:
    """SHOOT, FIGHT, WAND or DEATH_SPELL."""
    return Order(kind, unit, target, 0.0, 0.0, 0.0, 0.0, 0)


def blast(kind: Kind, unit: int, x: float, y: float) -> Order:
    """A FIREBALL centred on the point, or LIGHTNING that ends there."""
    return Order(kind, unit, NOBODY, x, y, 0.0, 0.0, 0)


def control_weather(unit: int) -> Order:
    """Spend a spell to become a controller."""
    return Order(Kind.CONTROL_WEATHER, unit, NOBODY, 0.0, 0.0, 0.0, 0.0, 0)


def move_earth(unit: int, hill: int, x: float, y: float) -> Order:
    return Order(Kind.MOVE_EARTH, unit, hill, x, y, 0.0, 0.0, 0)


def animate_trees(unit: int, woods: int) -> Order:
    return Order(Kind.ANIMATE_TREES, unit, woods, 0.0, 0.0, 0.0, 0.0, 0)
