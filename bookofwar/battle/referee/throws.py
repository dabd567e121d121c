"""Asking a person for the dice of an order, one throw at a time, without waiting for an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from bookofwar.battle.events import Attacked, Entry, Event, MoraleChecked
from bookofwar.battle.game import Act, carry_out
from bookofwar.battle.state import Battle
from bookofwar.battle.view import copy_of
from bookofwar.rules.dice import Throw


class Asked(NamedTuple):
    """A throw that an order needs next."""

    throw: Throw
    event: Event  # what it is for. Only who does what to whom is settled: the outcome in it is a guess.
    first: bool  # of that event's throws
    so_far: tuple[Entry, ...]  # what the answers until now have brought about
    battle: Battle  # to read names from

    @property
    def question(self) -> str:
        """Such as "9 dice, 5 or more: how many hit?"."""
        count, sides, needed = self.throw
        dice = f"{count}d{sides}" if sides != 6 else "1 die" if count == 1 else f"{count} dice"
        if needed:
            to_hit = self.first and isinstance(self.event, Attacked) and self.event.attack.rolled
            return f"{dice}, {needed} or more: how many{' hit' * to_hit}?"
        holds = f", {self.event.needed} or more to hold" if isinstance(self.event, MoraleChecked) else ""
        return f"{dice}{holds}: {'what does it show' if count == 1 else 'what is the total'}?"

    @property
    def matters(self) -> bool:
        """Whether the dice can change anything."""
        if isinstance(self.event, MoraleChecked):
            return self.throw.results[0] < self.event.needed <= self.throw.results[-1]
        return len(self.throw.results) > 1


def next_throw(battle: Battle, act: Act, answers: Sequence[int | None]) -> Asked | None:
    """The throw that a legal order or ruling needs after those answered, or None if it needs no more.

    An answer of None has the program roll. The battle is not changed: when all are in, `Game.apply` takes them.

    >>> answers = []
    >>> while asked := next_throw(game.battle, order, answers):
    ...     answers.append(int(input(asked.question)))
    >>> game.apply(order, answering(answers))
    """
    trial = copy_of(battle)
    throws: list[tuple[Throw, int]] = []  # each with the number of events before it

    def source(throw: Throw) -> int | None:
        throws.append((throw, len(trial.turn.log)))
        return answers[len(throws) - 1] if len(throws) <= len(answers) else None

    trial.dice.source = source
    carry_out(trial, act)
    log, number = trial.turn.log, len(answers)
    if number >= len(throws):
        return None
    throw, place = throws[number]
    first = not number or throws[number - 1][1] != place
    return Asked(throw, log[min(place, len(log) - 1)].event, first, tuple(log[:place]), trial)
