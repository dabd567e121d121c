"""The one wheel and advance that take a unit toward a point. The board and the computer players both steer so."""

import math

from bookofwar.battle.field.geometry import SLACK, bearing, length, shortest_turn
from bookofwar.battle.moves.manoeuvres import Move, inch_cost, trace
from bookofwar.battle.moves.wheeling import wheel_arc
from bookofwar.battle.orders import Order, advance
from bookofwar.battle.state import NOBODY, Battle, Unit, move_left, turns_freely


def steer(unit: Unit, x: float, y: float) -> tuple[float, float]:
    """The wheel after which the middle of its front points at (x, y), and the distance from there."""
    if turns_freely(unit):
        dx, dy = x - unit.centre_x, y - unit.centre_y
        return shortest_turn(bearing(dx, dy) - unit.facing), max(length(dx, dy) - unit.half_depth, 0.0)
    right = (x - unit.x) * unit.dy - (y - unit.y) * unit.dx
    ahead = (x - unit.x) * unit.dx + (y - unit.y) * unit.dy
    # The middle of the front circles the pivot, and leaves on the tangent.
    beyond = abs(right) - unit.half_width
    distance = math.sqrt(max(beyond * beyond + ahead * ahead - unit.half_width * unit.half_width, 0.0))
    angle = (bearing(beyond, ahead) + bearing(unit.half_width, distance) + 1e-4) % 360.0 - 1e-4
    return math.copysign(min(angle, 180.0), right) if angle > SLACK else 0.0, distance


def as_far_as(battle: Battle, unit: Unit, angle: float, distance: float, reserve: float) -> tuple[Order, Move]:
    """As much of that wheel and advance as the unit can make while it keeps back a `reserve` of its move."""
    cost = wheel_arc(unit, angle) * inch_cost(battle, unit, unit.ground, 1.0)
    budget = max(move_left(battle, unit) - reserve, 0.0)
    if cost > budget:
        angle, distance = angle * budget / cost, 0.0
    move = trace(battle, unit, advance(unit.index, angle, distance), unit.side, reserve)
    # A charge is ordered a little long, so that rounding cannot leave it short.
    return advance(unit.index, angle, move.distance + (0.0 if move.met == NOBODY else 2 * SLACK)), move


def toward(battle: Battle, unit: Unit, x: float, y: float, reserve: float = 0.0) -> tuple[Order, Move]:
    """The order goes as far as it can. The move's `stop` says why that is short of the point."""
    angle, distance = steer(unit, x, y)
    return as_far_as(battle, unit, angle, distance, reserve)
