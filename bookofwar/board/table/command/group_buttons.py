"""The buttons for several selected units, and those for standing orders."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bookofwar.battle.state import Phase, Unit
from bookofwar.board.kit.ui import Action
from bookofwar.board.table.command import groups
from bookofwar.board.table.command.commander import TURN_STEP, Commander
from bookofwar.board.table.command.order_buttons import Offer


def group_offers(commander: Commander, units: Sequence[Unit]) -> Iterator[Offer]:
    """These are planned only when pressed, because planning for many units takes a good part of a frame."""
    session = commander.session
    if session.view.turn.phase == Phase.DEPLOY:
        return
    refusal = None if groups.free_to_move(session.view, units) else groups.NOBODY_FREE

    def offer(label: str, key: str, tip: str, plan: Callable[..., groups.Plan], *more: float) -> Offer:
        return Offer(label, key, lambda: commander.carry_out(plan(session.view, commander.group, *more)), refusal, tip)

    yield offer("Advance", "W", "Straight ahead, as far as the slowest can go.", groups.advance)
    for label, key, angle in (("Wheel left", "Q", -TURN_STEP), ("Wheel right", "E", TURN_STEP)):
        yield offer(label, key, f"By {TURN_STEP}°, as one body.", groups.wheel, angle)
    yield offer("Turn about", "A", "Each on its own ground.", groups.turn_about)


def standing_offers(commander: Commander, units: Sequence[Unit], choose_stance: Action) -> Iterator[Offer]:
    session, indices = commander.session, [unit.index for unit in units]
    key = "" if session.declared.keys() & indices else "Delete"
    if session.briefs.keys() & indices:
        yield Offer("Take back", key, partial(session.release, indices), tip="Give its orders yourself again.")
    elif session.marches.keys() & indices:
        yield Offer("Halt", key, partial(session.release, indices), tip="Call off the march.")
    if session.view.turn.phase != Phase.DEPLOY:
        yield Offer("Hand over", "H", choose_stance, tip="Let the computer give the orders, with a stance.")
    command = commander.in_command(units[0].command)
    if len(units) == 1 and 1 < len(command) < len(commander.army):
        yield Offer("Its command", "G", partial(commander.select_group, command), tip="Select all of its command.")
