"""`rush` and `captain` behind the interface that every player has."""

from bookofwar.battle.orders import Order
from bookofwar.battle.state import Battle
from bookofwar.players.mind import Mind, Skill, new_mind
from bookofwar.players.routine import next_order


class Captain:
    """Weighs a dozen moves for each unit by the points that it may expect to win and lose."""

    skill = Skill.CAPTAIN

    def __init__(self) -> None:
        self._mind: Mind | None = None

    def mind(self, view: Battle) -> Mind:
        self._mind = self._mind or new_mind(self.skill, len(view.units))
        return self._mind

    def decide(self, view: Battle) -> Order:
        return next_order(view, self.mind(view))


class Rush(Captain):
    """Goes straight at the nearest enemy, and shoots when it can."""

    skill = Skill.RUSH
