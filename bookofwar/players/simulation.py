"""Whole battles between `rush` and `captain`, compiled. Matchups and the general's look-ahead both run here."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bookofwar.battle import events, orders, refusals, routes, state, turns, weather_control
from bookofwar.battle.attacks import casting, losses, melee, shooting
from bookofwar.battle.field import geometry, placing, sight, tiles
from bookofwar.battle.moves import manoeuvres, movement, wheeling
from bookofwar.battle.orders import Kind
from bookofwar.battle.refusals import REASONS, Refusal
from bookofwar.battle.setup import opening
from bookofwar.battle.setup.army import Army
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.setup.table import set_table
from bookofwar.battle.state import NOBODY, Battle, Phase, Table, Tile, Turn, Unit
from bookofwar.compiling import translation
from bookofwar.compiling.records import pack
from bookofwar.players import (
    deployment,
    fire,
    in_melee,
    memory,
    options,
    routine,
    rush,
    scoring,
    steering,
    survey,
    targets,
    weather,
    worth,
)
from bookofwar.players.memory import Foe, Memory, Neighbour, Option, Plan, Skill, Staff, new_memory
from bookofwar.players.weights import Weights
from bookofwar.rules.dice import Dice, reseed
from bookofwar.rules.ruleset import Rules
from bookofwar.rules.weather import SCALE

COMPILED = {"rush": Skill.RUSH, "captain": Skill.CAPTAIN}

_SMALL = (geometry, state, orders)
_ENGINE = (
    casting,
    losses,
    melee,
    manoeuvres,
    movement,
    opening,
    placing,
    routes,
    shooting,
    sight,
    tiles,
    turns,
    weather_control,
    wheeling,
)
_PLAYERS = (deployment, fire, in_melee, options, targets, routine, rush, scoring, weather, steering, survey, worth)


class Results(NamedTuple):
    """A row for each battle. `figures` and `status` have a column for each unit."""

    winner: NDArray[np.int64]  # 0, 1 or NOBODY
    turns: NDArray[np.int64]
    natural: NDArray[np.int64]
    out_of_time: NDArray[np.int64]
    weather_turns: NDArray[np.int64]  # side-turns fought in each weather
    figures: NDArray[np.int64]
    status: NDArray[np.int64]


class Packed(NamedTuple):
    """All that changes in a battle, as record arrays."""

    units: Any
    tiles: Any
    turn: Any
    staffs: Any
    plans: Any  # a row for each side


class Simulator:
    """Plays on from one state, many times. A battle fresh from `set_table` is played from its first roll."""

    def __init__(self, battle: Battle, players: Sequence[str | Memory]) -> None:
        count = len(battle.units)
        memories = [new_memory(COMPILED[player], count) if isinstance(player, str) else player for player in players]
        self._start = Packed(
            pack(Unit, battle.units),
            pack(Tile, battle.tiles),
            pack(Turn, [battle.turn]),
            pack(Staff, [each.staff for each in memories]),
            np.stack([pack(Plan, each.plans) for each in memories]),
        )
        self._fixed = (
            pack(Table, [battle.table]),
            pack(Rules, [battle.rules]),
            pack(Weights, [m.weights for m in memories]),
        )
        scratch = memories[0]
        self._scratch = (
            pack(Dice, [Dice()]),
            pack(Foe, scratch.foes),
            pack(Neighbour, scratch.friends),
            pack(Option, scratch.options),
        )

    def run(self, seed: int, first: int, count: int, horizon: int = 0) -> Results:
        """Streams `first` onward of the seed. A `horizon` stops each after so many side-turns. Threads may share it."""
        units = len(self._start.units)
        shapes = [(count,)] * 4 + [(count, len(SCALE)), (count, units), (count, units)]
        results = Results(*(np.zeros(shape, np.int64) for shape in shapes))
        work = Packed(*(part.copy() for part in self._start))
        scratch = tuple(part.copy() for part in self._scratch)
        refusal = _kernel()(self._start, work, self._fixed, scratch, seed, first, horizon, results)
        if refusal:
            raise RuntimeError(f"A computer player gave an illegal order (seed {seed}): {REASONS[refusal]}")
        return results


def _restore(work: Any, start: Any) -> None:
    for index in range(len(start)):
        work[index] = start[index]


def _play_many(
    start: Packed, work: Packed, fixed: Any, scratch: Any, seed: int, first: int, horizon: int, results: Results
) -> int:
    """Returns the refusal of an illegal order, which would be a bug, or else 0."""
    table, rules, weights = fixed
    dice, foes, friends, choices = scratch
    battle = Battle(work.units, work.tiles, table[0], work.turn[0], rules[0], dice[0])
    turn = battle.turn
    for row in range(len(results.winner)):
        _restore(work.units, start.units)
        _restore(work.tiles, start.tiles)
        _restore(work.turn, start.turn)
        _restore(work.staffs, start.staffs)
        for side in range(2):
            _restore(work.plans[side], start.plans[side])
        reseed(battle.dice, seed, first + row)
        if turn.phase == Phase.TERRAIN:
            if turn.first == NOBODY:
                turn.first = (first + row) % 2
            opening.open_battle(battle)
        played = 0
        while turn.phase < Phase.OVER and (played < horizon or not horizon):
            side = turn.side
            order = routine.next_order(
                battle, Memory(work.staffs[side], weights[side], work.plans[side], foes, friends, choices)
            )
            refusal = turns.check(battle, order)
            if refusal != Refusal.NONE:
                return refusal + 0
            weather, in_turn = turn.turn_weather, turn.phase > Phase.DEPLOY
            turns.obey(battle, order)
            if in_turn and (order.kind == Kind.END_TURN or turn.phase >= Phase.OVER):
                results.weather_turns[row, weather] += 1
                played += 1
        results.winner[row], results.turns[row] = turn.winner, turn.number
        results.natural[row], results.out_of_time[row] = turn.natural, turn.out_of_time
        for unit in battle.units:
            results.figures[row, unit.index], results.status[row, unit.index] = unit.figures, unit.status
    return 0


@functools.cache
def _kernel() -> Any:
    translation.silence(events.tell)
    translation.share(_SMALL, inline=True)
    translation.share((*_ENGINE, *_PLAYERS))
    translation.replace(_restore, _restore)
    uses = (*_SMALL, *_ENGINE, *_PLAYERS, events, refusals, memory)
    return translation.kernel(_play_many, name="battle", uses=uses, wait="about a minute")


def warm_up() -> None:
    """Compile the kernel, or load it from the cache, so that the first real use does not wait."""
    nobody = Army(name="", companies=())
    Simulator(set_table(Scenario(armies=(nobody, nobody))), ("rush", "rush")).run(0, 0, 0)
