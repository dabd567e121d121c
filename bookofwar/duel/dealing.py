"""Dealing out set-ups, and playing a series of duels with them.

A series does not roll each set-up afresh. It gives every ground, weather, distance and budget its fair share of the
duels, and leaves to chance only the remainders. Win rates are the same, with less noise; and since like duels follow
one another, the processor predicts most of their branches.
"""

from typing import Any

from bookofwar.duel.events import Began, Mustered
from bookofwar.duel.luck import below, branch
from bookofwar.duel.sizing import size_up
from bookofwar.duel.state import Duel, Side, Unit, tell
from bookofwar.duel.turns import fight_out
from bookofwar.rules.formation import default_files
from bookofwar.rules.magic import BREATHS, breath_of
from bookofwar.rules.ruleset import Weather
from bookofwar.rules.terrain import KINDS, Terrain, hides
from bookofwar.rules.weather import SCALE

LEAST_DISTANCE, DISTANCES = 25, 25
LEAST_BUDGET, BUDGETS = 50, 50
OPENINGS = 2 * DISTANCES * BUDGETS


def leader_cost(side: Side) -> int:
    return side.leader.troops.cost if side.has_leader else 0


def budget_for(duel: Duel, rolled: int) -> int:
    """It always buys each side its leader and one figure."""
    budget = 2 * rolled if duel.first.has_leader or duel.second.has_leader else rolled
    first = duel.first.unit.troops.cost + leader_cost(duel.first)
    second = duel.second.unit.troops.cost + leader_cost(duel.second)
    return max(first, second) + min(first, second) // 2 if max(first, second) > budget else budget


def muster(duel: Duel, unit: Unit, figures: int) -> None:
    troops = unit.troops
    unit.figures, unit.files = figures, default_files(figures)
    unit.pool = unit.lost = unit.spells_cast = 0
    unit.fireballs, unit.lightning_bolts = troops.fireball, troops.lightning_bolt
    unit.breaths = BREATHS if breath_of(troops)[1] else 0
    unit.hidden = hides(troops, duel.ground)
    unit.can_teleport = troops.teleport > 0
    unit.can_control_weather = troops.weather_control > 0
    unit.can_frighten = troops.fear > 0
    tell(duel, Mustered(unit, unit.figures, unit.files, unit.hidden))


def muster_side(duel: Duel, side: Side, budget: int) -> None:
    cost = side.unit.troops.cost
    muster(duel, side.unit, (2 * (budget - leader_cost(side)) + cost) // (2 * cost))
    if side.has_leader:
        muster(duel, side.leader, 1)


def play(duel: Duel, ground: Terrain, weather: Weather, opening: int) -> int:
    """One duel. `opening`, below OPENINGS, numbers the side that starts, the distance and the budget."""
    budget = budget_for(duel, LEAST_BUDGET + opening % BUDGETS)
    duel.distance = LEAST_DISTANCE + opening // BUDGETS % DISTANCES
    duel.ground, duel.natural, duel.weather = ground, weather, weather
    duel.first_contact, duel.turn, duel.last_threat = True, 0, 0
    tell(duel, Began(ground, weather, duel.distance, budget))
    muster_side(duel, duel.first, budget)
    muster_side(duel, duel.second, budget)
    if duel.changed:
        size_up(duel)
        duel.changed = False
    side, rival = (duel.first, duel.second) if opening < OPENINGS // 2 else (duel.second, duel.first)
    return fight_out(duel, side, rival)


def play_series(duel: Duel, trials: int, weights: Any, outcomes: Any, stop: Any) -> None:
    """Add `trials` duels to `outcomes[ground, weather, outcome]`, sharing them out by `weights[ground, weather]`.

    Another thread ends the series early by setting `stop[0]`.
    """
    total = 0
    for weight in weights.flat:
        total += int(weight)
    owed = below(duel.dealer, total)
    for ground in range(len(KINDS)):
        for weather in range(len(SCALE)):
            count, owed = divmod(owed + trials * int(weights[ground, weather]), total)
            duel.changed = True
            for number in range(count):
                if stop[0]:
                    return
                branch(duel.luck, duel.dealer)
                opening = (number * OPENINGS + below(duel.dealer, OPENINGS)) // count
                outcomes[ground, weather, play(duel, KINDS[ground], SCALE[weather], opening)] += 1
