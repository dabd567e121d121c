"""What each unit can still do this turn."""

from bookofwar.battle import orders
from bookofwar.battle.casting import castings, may_cast
from bookofwar.battle.fighting import may_fight
from bookofwar.battle.forecast import forecast, targets_of
from bookofwar.battle.movement import may_move
from bookofwar.battle.narration import MAGIC_NAMES
from bookofwar.battle.orders import Kind, Order
from bookofwar.battle.shooting import may_shoot
from bookofwar.battle.state import Battle, Unit, move_left, standing

_WORTH_MOVING = 0.25
# Each duty is named for its icon.
DUTIES = {"bow": "can shoot", "spell": "can use magic", "sword": "will fight", "move": "can move"}


def powers(unit: Unit) -> list[Kind]:
    """Its magic, spent or not."""
    return [kind for kind in MAGIC_NAMES if castings(unit, kind)[0]]


def duty(view: Battle, unit: Unit) -> str | None:
    """The first of DUTIES that is open to it."""
    if not standing(unit):
        return None
    if not may_shoot(view, unit) and targets_of(view, unit, Kind.SHOOT):
        return "bow"
    if any(not may_cast(view, unit, kind) for kind in powers(unit)):
        return "spell"
    if not may_fight(view, unit):
        return "sword"
    return "move" if not may_move(view, unit) and move_left(view, unit) >= _WORTH_MOVING else None


def best_shot(view: Battle, unit: Unit) -> Order | None:
    """At the target that stands to lose most points, by death or by rout."""

    def worth(order: Order) -> tuple[float, float]:
        throw, target = forecast(view, order)[0], view.units[order.target]
        points = (throw.odds.expected_kills + throw.odds.rout * target.figures) * target.troops.cost
        return points, -throw.attack.needed if throw.attack else 0

    shots = [orders.attack(Kind.SHOOT, unit.index, target.index) for target in targets_of(view, unit, Kind.SHOOT)]
    return max(shots, key=worth, default=None)
