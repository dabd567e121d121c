"""The player's hand on the table: what is selected, what it is aiming, and what a click would do."""

from typing import NamedTuple

from bookofwar.battle import orders
from bookofwar.battle.attacks.casting import casting_order
from bookofwar.battle.game import why_not
from bookofwar.battle.orders import Kind, Order, is_magic
from bookofwar.battle.state import NOBODY, Phase, Unit, is_enemy, known, standing
from bookofwar.board.art.camera import Point
from bookofwar.board.table.command import intents
from bookofwar.board.table.command.actions_left import Action
from bookofwar.board.table.command.intents import Intent
from bookofwar.board.table.session import Session
from bookofwar.rules.magic import NO_SLOT, aims_at_unit
from bookofwar.rules.spells import Effect, Shape, Spell

TURN_STEP = 15  # degrees, for tiles and for units in deployment
AIMING = {
    Kind.ADVANCE: "Click the enemy to charge.",
    Kind.JOIN: "Click the unit to join.",
    Kind.LEAVE: "Click on the side where the leader should step out.",
    Kind.TELEPORT: "Click where to appear. Landing on an enemy is a charge.",
}
_CASTING = {
    Shape.UNIT: "Click an enemy within {range:g}″.",
    Shape.BOLTS: "Click an enemy within {range:g}″.",
    Shape.CIRCLE: "Click where it should burst, within {range:g}″.",
    Shape.LINE: "Click where the line should end, within {range:g}″.",
    Shape.CONE: "Click where the cone should end, within {range:g}″.",
    Shape.TERRAIN: "Click woods within {range:g}″.",
}


def how_to_cast(spell: Spell) -> str:
    if spell.effect == Effect.MOVE_EARTH:
        return "Click a hill, and then its new place."
    return _CASTING[spell.shape].format(range=spell.range)


class Pointer(NamedTuple):
    point: Point
    over: int  # the unit under it
    shift: bool = False
    ctrl: bool = False


class Commander:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.aim: Kind | None = None
        self.slot = NO_SLOT  # of the spell that it is aiming
        self.tile_turn = 0.0
        self.hill = NOBODY  # picked for Move Earth
        self.grip: Point = (0.0, 0.0)  # from the pointer to the middle of the unit that it drags
        self.held = False  # the mouse went down on the selected unit, and is not up yet
        self._selected = NOBODY
        self._last: tuple[object, Intent | None] = (None, None)

    @property
    def selected(self) -> Unit | None:
        """It may be an enemy, to look at."""
        unit = None if self._selected == NOBODY else self.session.view.units[self._selected]
        return unit if unit and standing(unit) and known(unit, self.session.viewer) else None

    @property
    def active(self) -> Unit | None:
        """The selected unit, if it is the player's to order now."""
        unit = self.selected
        return unit if unit and self.session.awaits_human and unit.side == self.session.game.side else None

    def select(self, index: int = NOBODY) -> None:
        self._selected, self.aim, self.hill, self.grip = index, None, NOBODY, (0.0, 0.0)

    def select_next(self, step: int = 1) -> Unit | None:
        session = self.session
        ready = [index for index, action in session.actions_left.items() if action != Action.FIGHT] or list(
            session.actions_left
        )
        ready = ready or [unit.index for unit in session.view.units if unit.side == session.viewer and standing(unit)]
        later = [index for index in ready[::step] if (index - self._selected) * step > 0]
        self.select(next(iter(later or ready[::step]), NOBODY))
        return self.selected

    def let_go(self) -> None:
        self.held, self.grip = False, (0.0, 0.0)

    def is_aiming(self, kind: Kind, slot: int = NO_SLOT) -> bool:
        return (self.aim, self.slot) == (kind, slot)

    def take_aim(self, kind: Kind, slot: int = NO_SLOT) -> None:
        self.aim, self.slot, self.hill = None if self.is_aiming(kind, slot) else kind, slot, NOBODY

    def cancel(self) -> None:
        self.select(self._selected if self.aim else NOBODY)

    def prompt(self) -> str:
        """What the player may do next, in a line."""
        unit, phase = self.active, self.session.view.turn.phase
        if self.aim:
            how = how_to_cast(unit.book.spells[self.slot]) if unit and is_magic(self.aim) else AIMING.get(self.aim, "")
            return f"{how} Right click cancels."
        if phase == Phase.TERRAIN:
            return "Click to lay the tile. Q and E turn it."
        if phase == Phase.DEPLOY:
            return "Drag your units within the zone. Q and E turn the selected one."
        if unit and unit.host != NOBODY:
            return "The leader is selected. Click an enemy to attack it, or the ground to leave the unit."
        if unit and unit.foes:
            return "It fights when you end the turn. Point at an enemy for the odds, or click behind it to withdraw."
        if unit:
            return "Click the ground to move, or an enemy to attack. Shift keeps the facing."
        if not any(is_enemy(enemy, self.session.viewer) for enemy in self.session.view.units):
            return "Only hidden enemies are left. Touch or Detection finds them; at the turn limit, points decide."
        return "Click one of your units." if self.session.actions_left else "Nothing is left to do: end the turn."

    def intent(self, pointer: Pointer) -> Intent | None:
        """None where a click would only select."""
        asked = (
            pointer,
            self.session.version,
            self._selected,
            self.aim,
            self.slot,
            self.hill,
            self.tile_turn,
            self.held,
        )
        if asked != self._last[0]:
            self._last = (asked, self._intent(pointer) if self.session.awaits_human else None)
        return self._last[1]

    def click(self, pointer: Pointer) -> None:
        intent = self.intent(pointer)
        if self.aim == Kind.MOVE_EARTH and self.hill == NOBODY:
            self.hill = intents.tile_at(self.session.view, pointer.point)
        elif intent:
            self.carry_out(intent)
        elif not (self.aim or self.held):
            self.select(pointer.over)

    def carry_out(self, intent: Intent) -> None:
        """A unit stays in hand while it has something left to do."""
        session = self.session
        if intent.refusal:
            session.notice = intent.refusal
            return
        if intent.declared:
            session.declare(intent.declared)
        else:
            session.give(*intent.orders)
        unit, self.tile_turn = self.selected, 0.0
        busy = unit and (session.view.turn.phase == Phase.DEPLOY or session.actions_left.get(unit.index))
        self.select(self._selected if busy else NOBODY)

    def tile_order(self, point: Point | None) -> Order:
        """With no point, the tile lies where the dice threw it."""
        tile = self.session.view.tiles[self.session.view.turn.tile]
        return orders.place_tile(*(point or (tile.x, tile.y)), (tile.angle + self.tile_turn) % 360)

    def _intent(self, pointer: Pointer) -> Intent | None:
        view, unit = self.session.view, self.active
        if view.turn.phase == Phase.TERRAIN:
            order = self.tile_order(pointer.point)
            return Intent("", (order,), refusal=why_not(view, order))
        if not unit:
            return None
        other = None if pointer.over == NOBODY else view.units[pointer.over]
        if self.aim:
            return self._aimed(unit, self.aim, other, pointer)
        if other and other.side == unit.side:
            if self.held and other is not unit and unit.troops.solo:
                return intents.join(view, unit, other)
            if not (self.held and view.turn.phase == Phase.DEPLOY):
                return None
            other = None
        if view.turn.phase == Phase.DEPLOY:
            centre = pointer.point[0] + self.grip[0], pointer.point[1] + self.grip[1]
            return None if other else intents.deploy(view, unit, centre, unit.facing, unit.files)
        if other:
            return intents.against(view, unit, self._mark(unit, other, pointer), pointer.point, charging=pointer.shift)
        if unit.host != NOBODY:
            return intents.leave(view, unit, pointer.point)
        move = intents.wheel if pointer.ctrl else intents.shuffle if pointer.shift else intents.march
        return move(view, unit, pointer.point)

    def _mark(self, unit: Unit, enemy: Unit, pointer: Pointer) -> Unit:
        """With Ctrl, a solo picks out the enemy's leader."""
        picks_out = pointer.ctrl and unit.troops.solo and enemy.leader != NOBODY
        return self.session.view.units[enemy.leader] if picks_out else enemy

    def _aimed(self, unit: Unit, aim: Kind, other: Unit | None, pointer: Pointer) -> Intent | None:
        view, point = self.session.view, pointer.point
        enemy = other if other and other.side != unit.side else None
        match aim:
            case Kind.ADVANCE if enemy:
                return intents.charge(view, unit, enemy, point)
            case Kind.JOIN if other and other.index != unit.index:
                return intents.join(view, unit, other)
            case Kind.LEAVE:
                return intents.leave(view, unit, point)
            case Kind.TELEPORT:
                return intents.teleport(view, unit, point)
        return self._cast(unit, enemy, pointer) if is_magic(aim) else None

    def _cast(self, unit: Unit, enemy: Unit | None, pointer: Pointer) -> Intent | None:
        view, spell = self.session.view, unit.book.spells[self.slot]
        if aims_at_unit(spell):
            target = self._mark(unit, enemy, pointer).index if enemy else NOBODY
        else:
            target = self.hill if spell.effect == Effect.MOVE_EARTH else intents.tile_at(view, pointer.point)
        if target == NOBODY and (aims_at_unit(spell) or spell.effect == Effect.MOVE_EARTH):
            return None
        return intents.declare(view, casting_order(unit, self.slot, target, *pointer.point))
