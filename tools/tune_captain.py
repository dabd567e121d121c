"""Search for better weights for the captain, and print them: `python tools/tune_captain.py --rounds 600`.

It plays mirror battles between random armies, never the bundled ones, so the tournament's armies are new to it.
Each round tries two opposite nudges of all the weights on the same dice, and steps toward the better (SPSA).
"""

import argparse
import dataclasses
import random

import numpy as np
from numpy.typing import NDArray

from bookofwar.battle.setup.army import Army
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.setup.table import set_table
from bookofwar.battle.state import Battle, Status
from bookofwar.files.muster import company_of, muster
from bookofwar.files.roster import load_roster, standard_roster
from bookofwar.players.memory import Skill, new_memory
from bookofwar.players.simulation import Simulator
from bookofwar.players.weights import Weights

NAMES = [field.name for field in dataclasses.fields(Weights)]
SHARES = ("daring", "ganging", "width", "fade")  # these cannot pass 1
NUDGE, STEP = 0.45, 0.3  # on the logarithms of the weights
ARMIES, BATTLES = 12, 10  # for each trial of a set of weights

Vector = NDArray[np.float64]


def random_army(rng: random.Random) -> Army:
    """Four to six units of like cost, and now and then a solo."""
    points, units, troops = rng.choice([200, 300, 300, 300, 450, 600]), rng.randint(4, 6), standard_roster()
    solos = [kind for kind in load_roster() if kind.solo and not kind.conjured and 0 < kind.cost <= 130]
    companies = [company_of(rng.choice(solos), 1)] if rng.random() < 0.35 else []
    for _ in range(units):
        kinds = [kind for kind in (troops[:12] if rng.random() < 0.4 else troops) if kind.cost <= points / units]
        kind = rng.choice(kinds)
        companies.append(company_of(kind, min(round(points / units / kind.cost), 20)))
    return muster("Random", companies)


def weights_of(logarithms: Vector) -> Weights:
    weights = dict(zip(NAMES, map(float, np.exp(logarithms)), strict=True))
    return Weights(**{name: min(weight, 1.0) if name in SHARES else weight for name, weight in weights.items()})


def merit(tried: Vector, present: Vector, battles: list[Battle], seed: int) -> float:
    """Against rush and against the present captain: wins and margin count for it, and long battles against."""
    total = 0.0
    for number, battle in enumerate(battles):
        rival = new_memory(Skill.RUSH if number % 3 else Skill.CAPTAIN, len(battle.units), weights_of(present))
        memories = (new_memory(Skill.CAPTAIN, len(battle.units), weights_of(tried)), rival)
        results = Simulator(battle, memories).run(seed, number * BATTLES, BATTLES)
        points = np.array([unit.troops.cost * (1 - 2 * unit.side) for unit in battle.units])
        army = sum(unit.troops.cost * unit.mustered for unit in battle.units) / 2
        margin = (results.figures * (results.status == Status.STANDING)) @ points / army
        total += np.mean((results.winner == 0) + 0.7 * margin - 1.5 * results.out_of_time - 0.008 * results.turns)
    return total / len(battles)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    fields = [set_table(Scenario(armies=(army, army))) for army in (random_army(rng) for _ in range(300))]
    present = settled = np.log(dataclasses.astuple(Weights()))
    for number in range(options.rounds):
        nudge = np.array([rng.choice((-NUDGE, NUDGE)) for _ in NAMES])
        battles, seed = rng.sample(fields, ARMIES), rng.randrange(10**9)
        gain = merit(present + nudge, present, battles, seed) - merit(present - nudge, present, battles, seed)
        present = present + STEP * gain * nudge
        settled = settled + (present - settled) * 0.02
        if number % 100 == 99:
            print({name: round(weight, 3) for name, weight in vars(weights_of(settled)).items()}, flush=True)


if __name__ == "__main__":
    main()
