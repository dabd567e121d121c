"""Referee mode on the battle screen: orders wait for real dice, and a button leads to the rulings."""

from collections import deque
from functools import partial

from pygame import FRect

from bookofwar.battle.orders import Order
from bookofwar.battle.referee.rulings import TakeCharge
from bookofwar.battle.state import setting_up
from bookofwar.board.kit import theme
from bookofwar.board.kit.dialogs import Question
from bookofwar.board.kit.layout import columns, cut_top
from bookofwar.board.kit.ui import Action, Ui
from bookofwar.board.kit.widgets import button
from bookofwar.board.library import Library
from bookofwar.board.table.referee.asking import Asking
from bookofwar.board.table.referee.desk import Desk
from bookofwar.board.table.session import Session
from bookofwar.board.table.spectator import Spectator
from bookofwar.rules.dice import Source


class Referee:
    def __init__(self, screen: Spectator, library: Library, session: Session, ruled: Action) -> None:
        """`ruled` is called when rulings have changed the table."""
        self.screen, self.library, self.session, self.ruled = screen, library, session, ruled
        self.in_charge = session.game.refereed
        self.real_dice = True
        self._waiting: deque[Order] = deque()  # the first is being asked about
        session.hold = self._hold

    def offer(self) -> None:
        words = (
            "The program keeps the books, and asks you for each throw of real dice. Under Rulings you see both sides, "
            "and can move, add, remove or rally any unit, or take anything back. The report will say that the battle "
            "was refereed."
        )
        window = self.screen.window
        window.open(Question(window, "Referee this battle?", words, {"Referee it": self.take_charge, "Cancel": None}))

    def take_charge(self) -> None:
        self.in_charge = True
        self.session.game.apply(TakeCharge())
        self._resume()

    def draw(self, ui: Ui, room: FRect) -> None:
        if not self.in_charge:
            return
        desk, dice = columns(cut_top(room, 30, 8), 2, 6)
        tip = "Move, add, remove or rally units, set the weather, or take anything back."
        button(ui, desk, "Rulings", self._open_desk, key="K", icon="crown", tip=tip, style=theme.BODY)
        toggle = partial(setattr, self, "real_dice", not self.real_dice)
        tip = "You are asked for each throw. Click to let the program roll." if self.real_dice else "Click to be asked."
        button(ui, dice, "Real dice", toggle, icon="dice", tip=tip, on=self.real_dice, style=theme.BODY)

    def _open_desk(self) -> None:
        screen = self.screen
        screen.window.open(Desk(screen, self.library.roster, self.real_dice, self._resume))

    def _resume(self) -> None:
        self.session.begin_again()
        self.ruled()

    def _hold(self, order: Order) -> bool:
        """An order waits if it needs dice, or if an earlier one is still waiting."""
        game = self.session.game
        if not (self.in_charge and self.real_dice) or setting_up(game.battle.turn):
            return False
        if not self._waiting:
            asking = Asking(self.screen.window, game.battle, order, self.screen.armies, self._answered, self._cancel)
            if not asking.asked:
                return False
            self.screen.window.open(asking)
            self.session.held = True
        self._waiting.append(order)
        return True

    def _answered(self, dice: Source) -> None:
        session, (order, *later) = self.session, self._waiting
        self._waiting.clear()
        session.held = False
        session.obey(order, dice)
        for order in later:
            if self._waiting or not session.game.check(order):
                if not self._hold(order):
                    session.obey(order)

    def _cancel(self) -> None:
        """Attacks that have not been rolled are declared again."""
        session, waiting = self.session, list(self._waiting)
        self._waiting.clear()
        session.begin_again(waiting)
        if session.game.side in session.opponents:  # or it would give the same order at once
            self._open_desk()
