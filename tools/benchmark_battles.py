"""What a battle between captains costs: `python tools/benchmark_battles.py --yardstick DUELS_A_SECOND`.

The yardstick is the number of duels a second that the author's Java simulator plays on the same machine.
"""

import argparse
import resource
import time

from bookofwar.battle.setup.army import Army
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.files.army import load_army
from bookofwar.matchup.many import matchup
from bookofwar.players.simulation import warm_up


def seconds_each(first: Army, second: Army, battles: int) -> float:
    start = time.perf_counter()
    matchup(Scenario(armies=(first, second)), battles=battles, seed=1)
    return (time.perf_counter() - start) / battles


def typed_tenfold(army: Army) -> Army:
    """Ten times the figures, split into units as any typed army is."""
    return load_army(" + ".join(f"{10 * company.figures} {company.troops.name}" for company in army.companies))


def repeated_tenfold(army: Army) -> Army:
    return Army(name=army.name, companies=army.companies * 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yardstick", type=float, required=True)
    parser.add_argument("--battles", type=int, default=10_000)
    options = parser.parse_args()
    first, second = load_army("border-watch"), load_army("orc-horde")
    warm_up()
    for battles in (options.battles // 10, options.battles):
        small = seconds_each(first, second, battles)
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        cost = f"{1000 * small:.2f} ms each on all cores, the cost of {small * options.yardstick:.0f} Java duels"
        print(f"{battles:,} battles at {first.points} points: {cost}; peak memory {memory:.0f} MB")
    for tenfold in (typed_tenfold, repeated_tenfold):
        armies = tenfold(first), tenfold(second)
        large, units = seconds_each(*armies, options.battles // 25), sum(len(army.companies) for army in armies)
        cost = f"{1000 * large:.1f} ms each, {large / small:.1f} times as much"
        print(f"At {armies[0].points:,} points, in {units} units: {cost}")


if __name__ == "__main__":
    main()
