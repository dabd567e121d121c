import collections

import numpy as np
import pytest

from bookofwar.dnd import long_melee
from bookofwar.dnd.simulation import simulate
from bookofwar.dnd.variance import Melee, bow_kills, dnd_kills, exact_variance
from bookofwar.rules.dice import Dice


@pytest.mark.parametrize("melee", [Melee(ac=10), Melee(ac=4, hit_dice=4, level=3, figures=3, rounds=2)])
def test_nineteen_intervals_in_twenty_cover_the_exact_value(melee):
    """With 4 hit dice turns are so far from independent that an interval that ignored it would be much too wide."""
    exact, covered = exact_variance(melee), collections.Counter()
    for seed in range(300):
        (run,) = simulate([melee], 4000, seed=seed, workers=1)
        covered["dnd_mean"] += run.dnd.mean.covers(exact.dnd_mean)
        covered["dnd_sd"] += run.dnd.sd.covers(exact.dnd_sd)
        covered["bow_mean"] += run.bow.mean.covers(exact.bow_mean)
        covered["bow_sd"] += run.bow.sd.covers(exact.bow_sd)
    assert all(272 <= count <= 296 for count in covered.values()), covered


def test_rolled_kills_have_the_exact_distributions():
    melee = Melee(ac=7, hit_dice=2, figures=2)
    (run,) = simulate([melee], 400_000, seed=1)
    for sample, chances in ((run.dnd, dnd_kills(melee)), (run.bow, bow_kills(melee))):
        assert np.array(sample.counts[: len(chances)]) / 400_000 == pytest.approx(chances, abs=0.003)


def test_a_fight_of_one_turn_starts_with_the_wounds_of_a_long_one():
    melee = Melee(ac=10, hit_dice=8, figures=100)
    (run,) = simulate([melee], 1000, seed=1)
    assert run.dnd.mean.value == pytest.approx(exact_variance(melee).dnd_mean, rel=0.01)


def test_no_turn_is_lost_and_workers_do_not_matter():
    one, three = (simulate([Melee(ac=7)], 1_000_003, seed=5, workers=workers)[0] for workers in (1, 3))
    assert one == three
    assert sum(one.dnd.counts) == sum(one.bow.counts) == 1_000_003
    assert one != simulate([Melee(ac=7)], 1_000_003, seed=6)[0]


def test_the_kernel_rolls_what_plain_python_rolls():
    melee = Melee(ac=6, hit_dice=2, figures=2)
    counts, sums = np.zeros((2, 31), int), np.zeros((2, 200, 3))
    run = long_melee.Run(melee=melee, target=melee.target, dice=Dice(), seed=9, turns=200, length=1)
    long_melee.play_fights(run, melee.attack, 0, [0] * 10, counts, sums)
    (compiled,) = simulate([melee], 200, seed=9)
    assert [list(compiled.dnd.counts), list(compiled.bow.counts)] == counts.tolist()


def test_a_drawn_seed_is_reported_and_repeats_the_run(cli):
    first = cli("variance", "--simulate", 1000, "--json").json
    assert cli("variance", "--simulate", 1000, "--seed", first["seed"], "--json").json == first
    assert "of 16 intervals cover" in cli("variance", "--simulate", 1000).out
