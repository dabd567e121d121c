"""What a battle between captains costs: `python tools/benchmark_battles.py --yardstick DUELS_A_SECOND`.

The yardstick is the number of duels a second that the author's Java simulator plays on the same machine.
"""

import argparse
import resource
import time

from bookofwar.battle.army import Army
from bookofwar.battle.scenario import Scenario
from bookofwar.files.army import load_army
from bookofwar.matchup.many import matchup
from bookofwar.players.simulation import warm_up


def seconds_each(first: Army, second: Army, battles: int) -> float:
    start = time.perf_counter()
    matchup(Scenario(armies=(first, second)), battles=battles, seed=1)
    return (time.perf_counter() - start) / battles


def tenfold(army: Army) -> Army:
    """Ten times the units, which is dearer to simulate than units ten times the size."""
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
    large = seconds_each(tenfold(first), tenfold(second), options.battles // 25)
    print(f"At {10 * first.points:,} points: {1000 * large:.1f} ms each, {large / small:.1f} times as much")


if __name__ == "__main__":
    main()
