from collections import Counter

from bookofwar.rules.dice import Dice, below, reseed, roll, successes


def seeded(seed, stream=0):
    dice = Dice()
    reseed(dice, seed, stream)
    return dice


def test_the_generator_is_xoshiro128_star_star():
    """From the state 1, 2, 3, 4 the second word is 2, 0, 1029, and each output is rotl(5 x word, 7) x 9."""
    dice = Dice(1, 2, 3, 4)
    assert [below(dice, 2**32) for _ in range(3)] == [word * 5 * 128 * 9 for word in (2, 0, 1029)]


def test_a_seed_and_a_stream_fix_the_dice():
    def throws(*start):
        dice = seeded(*start)
        roll(dice, 20, 6)
        return tuple(dice.rolled)

    assert throws(7, 1) == throws(7, 1)
    assert len({throws(7, 0), throws(7, 1), throws(8, 0), throws(7 + 2**32, 0)}) == 4


def test_the_first_die_of_neighbouring_streams_is_fair():
    faces = Counter(roll(seeded(1, stream), 1, 6) for stream in range(6000))
    chi_squared = sum((faces[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # the 99.9th percentile, for 5 degrees of freedom


def test_every_die_is_kept_for_the_log():
    dice = seeded(3)
    total, hits = roll(dice, 2, 6), successes(dice, 30, 5)
    assert total == sum(dice.rolled[:2])
    assert hits == sum(face >= 5 for face in dice.rolled[2:])
    assert len(dice.rolled) == 32
