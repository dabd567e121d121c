"""A battle being played: who gives the orders, whose eyes see the table, and what may be taken back."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass

from bookofwar.battle import orders
from bookofwar.battle.events import Entry
from bookofwar.battle.game import Game
from bookofwar.battle.orders import Kind, Order
from bookofwar.battle.refusals import REASONS, Refusal
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.state import BOTH_SIDES, NOBODY, Battle, Phase, Status, setting_up
from bookofwar.board.opponents import HUMAN, STAND_IN, STRONGEST, Opponent
from bookofwar.board.table.command.actions_left import FREE, Action, action_left, routine_order
from bookofwar.players.registry import player_named
from bookofwar.rules.ruleset import WeatherControl

_GLANCE = 0.004  # seconds that a frame waits for a computer's order


@dataclass(frozen=True, slots=True, kw_only=True)
class Seating:
    players: tuple[str, str]
    place_terrain: bool = False  # or else the tiles lie where the dice throw them
    deploy: bool = True  # or else the humans' armies are lined up for them

    @property
    def humans(self) -> list[int]:
        return [side for side, name in enumerate(self.players) if name == HUMAN]

    def viewer(self, game: Game) -> int:
        """Whose eyes should see the table now."""
        if game.over or not self.humans:
            return BOTH_SIDES
        return game.side if game.side in self.humans else self.humans[0]


def usual_players(scenario: Scenario | None) -> tuple[str, str]:
    """A human against the computer, which does not play its hardest in a lesson."""
    return HUMAN, STAND_IN if scenario and scenario.guided else STRONGEST


class Session:
    def __init__(self, game: Game, seating: Seating) -> None:
        self.game, self.seating = game, seating
        self.opponents = {side: Opponent(name) for side, name in enumerate(seating.players) if name != HUMAN}
        self.on_step: Callable[[Battle, Sequence[Entry]], None] = lambda view, entries: None
        self.on_undo: Callable[[], None] = lambda: None
        self.has_begun = not seating.humans  # a battle that its player has not touched is not autosaved
        self.declared: dict[int, Order] = {}
        self.notice = ""
        self.version = 0  # grows whenever the table changes
        self._gestures: list[tuple[int, dict[int, Order]]] = []  # the history's length and the declarations before each
        self._thought: Future[Order] | None = None
        self._actions_left: dict[int, Action] | None = None
        self._lined_up = NOBODY
        self.look_as(seating.viewer(game))

    @property
    def awaits_human(self) -> bool:
        return not self.game.over and self.game.side == self.viewer

    @property
    def can_undo(self) -> bool:
        return self.awaits_human and (bool(self._gestures) or self._loaded_undo)

    @property
    def _loaded_undo(self) -> bool:
        """Moves made before the battle was saved can still be taken back."""
        return self.game.can_undo and not setting_up(self.game.battle.turn)

    @property
    def has_secrets(self) -> bool:
        """Whether two players at one screen have anything to keep from each other."""
        battle = self.game.battle
        if battle.turn.phase == Phase.DEPLOY:
            picking = battle.rules.weather_control == WeatherControl.ONCE
            return picking or any(unit.troops.invisibility or unit.troops.woods_cover for unit in battle.units)
        return not setting_up(battle.turn) and any(u.hidden and u.status == Status.STANDING for u in battle.units)

    @property
    def actions_left(self) -> dict[int, Action]:
        """The player's units that have something left to do."""
        if self._actions_left is None:
            playing = self.awaits_human and not setting_up(self.view.turn)
            own = [u for u in self.view.units if playing and u.side == self.viewer and u.index not in self.declared]
            self._actions_left = {unit.index: what for unit in own if (what := action_left(self.view, unit))}
        return self._actions_left

    def look_as(self, viewer: int) -> None:
        self.viewer = viewer
        self._changed()

    def give(self, *given: Order) -> None:
        """One gesture of a human's. It ends early if a hidden enemy spoils the plan."""
        self.has_begun = True
        gesture, undoable = (len(self.game.history), dict(self.declared)), True
        for order in given:
            if reason := self.game.check(order):
                self.notice = reason
                break
            self._apply(order)
            undoable &= self.game.can_undo
        if undoable and len(self.game.history) > gesture[0]:
            self._gestures.append(gesture)
        for unit, order in list(self.declared.items()):
            if reason := self.game.check(order):
                del self.declared[unit]
                self.notice = f"{self.view.units[unit].name}: the attack is called off. {reason}"

    def amend(self, order: Order) -> None:
        """Give this order in place of the last. If it would change nothing, the last is only taken back."""
        last = self.game.history[-1].order
        self.undo()
        reason = self.game.check(order)
        if reason != REASONS[Refusal.NO_CHANGE]:
            self.give(last if reason else order)
            self.notice = reason or ""

    def declare(self, order: Order) -> None:
        self._gestures.append((len(self.game.history), dict(self.declared)))
        self.declared[order.unit] = order
        self._changed()

    def call_off(self, unit: int) -> None:
        self._gestures.append((len(self.game.history), dict(self.declared)))
        del self.declared[unit]
        self._changed()

    def do_routine(self) -> None:
        """Spread out wherever it helps, and then declare the best shots."""
        for free in FREE:
            for index in [index for index, what in self.actions_left.items() if what == free]:
                if order := routine_order(self.view, self.view.units[index], free):
                    (self.give if free == Action.SPREAD else self.declare)(order)

    def undo(self) -> None:
        length, self.declared = self._gestures.pop() if self._gestures else (len(self.game.history) - 1, self.declared)
        while len(self.game.history) > length:
            self.game.undo()
        self._changed()
        self.on_undo()

    def loose(self, *, melee: bool = False) -> None:
        """Carry out the declared shots and spells. One whose target is gone keeps its unit free to choose again."""
        self.has_begun = True
        waiting = sorted(self.declared.values(), key=lambda order: order.kind == Kind.FIGHT)
        for order in [order for order in waiting if melee or order.kind != Kind.FIGHT]:
            del self.declared[order.unit]
            if self.game.over:
                continue
            if reason := self.game.check(order):
                self.notice = f"{self.view.units[order.unit].name} held back. {reason}"
            else:
                self._apply(order)
        self._gestures.clear()
        self._changed()

    def end_turn(self) -> None:
        self.loose(melee=True)
        if not self.game.over:
            self._apply(orders.end_turn())

    def leave_tile(self) -> None:
        tile = self.game.battle.tiles[self.game.battle.turn.tile]
        self._apply(orders.place_tile(tile.x, tile.y, tile.angle))

    def proceed(self) -> bool:
        """Give the next order that is not a human's to give, if it is ready. Returns whether one was given."""
        game, phase = self.game, self.game.battle.turn.phase
        if game.over:
            return False
        if phase == Phase.TERRAIN and not self.seating.place_terrain:
            self.leave_tile()
        elif game.side in self.opponents:
            self.think()
            if not (self._thought and wait([self._thought], _GLANCE).done):
                return False
            thought, self._thought = self._thought, None
            self._apply(thought.result())
        elif phase == Phase.DEPLOY and self._undeployed():
            self._line_up()
        else:
            return False
        return True

    def think(self) -> None:
        """A computer may think while its last order is still being shown."""
        game = self.game
        placing = game.battle.turn.phase == Phase.TERRAIN and not self.seating.place_terrain
        if not (self._thought or game.over or placing) and game.side in self.opponents:
            self._thought = self.opponents[game.side].decide(game.view(game.side))

    def _undeployed(self) -> bool:
        """Whether a human's deployment has yet to begin."""
        history = self.game.history
        return self._lined_up != self.game.side and (
            not history or history[-1].order.kind in (Kind.END_TURN, Kind.PLACE_TILE)
        )

    def _line_up(self) -> None:
        """A captain's line-up, which the player may then change. Magic and the weather are left to the player."""
        captain, self._lined_up = player_named(STAND_IN), self.game.side
        while (order := captain.decide(self.game.view(self.game.side))).kind in (Kind.DEPLOY, Kind.JOIN):
            self._apply(order)
        battle = self.game.battle
        own = [unit for unit in battle.units if unit.side == self.game.side and unit.mustered]
        drags = self.seating.deploy and not all(unit.posted for unit in own)
        picks = battle.rules.weather_control == WeatherControl.ONCE and any(u.controls_weather or u.spells for u in own)
        if not (drags or picks):
            self._apply(orders.end_turn())

    def _apply(self, order: Order) -> None:
        entries = self.game.apply(order)
        if not self.game.can_undo:
            self._gestures.clear()
        self._changed()
        self.on_step(self.view, [entry for entry in entries if entry.seen_by(self.viewer)])

    def _changed(self) -> None:
        self.view, self._actions_left = self.game.view(self.viewer), None
        self.version += 1
