"""What the general would do with one unit."""

from bookofwar.battle.forecast import after
from bookofwar.battle.game import why_not
from bookofwar.battle.orders import Kind, Order, is_move
from bookofwar.battle.state import NOBODY, Battle, allowance, body_of, setting_up, standing
from bookofwar.battle.view import copy_of
from bookofwar.players.registry import player_named

_MOST_ORDERS = 40


def hint(view: Battle, unit: int, player: str = "general") -> list[Order]:
    """Its moves, and then perhaps one attack, if the rest of the army stays where it is. None means "stay put".

    Give it a side's view, so that it knows no more than the side does.

    >>> for order in hint(game.view(game.side), 0):
    ...     game.apply(order)
    """
    if setting_up(view.turn) or not standing(view.units[unit]) or view.units[unit].side != view.turn.side:
        return []
    battle, body = copy_of(view), body_of(view, view.units[unit])
    ours = {body.index, body.leader} - {NOBODY}
    battle.turn.shifted = True
    for other in battle.units:
        if other.side == body.side and other.index not in ours:
            other.spent, other.acted, other.redressed = allowance(view, view.units[other.index]), True, True
    adviser, advice, real = player_named(player), [], view
    for _ in range(_MOST_ORDERS):
        order = adviser.decide(battle)
        moves = is_move(order.kind) or order.kind in (Kind.JOIN, Kind.LEAVE)
        if order.unit in ours and not why_not(real, order):
            advice.append(order)
            real = after(real, order) if moves else real
        if not moves or why_not(battle, order):
            break
        battle = after(battle, order)
    return advice
