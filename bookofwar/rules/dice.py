"""A battle's dice: xoshiro128**, kept within 63 bits so that Python and compiled code roll alike.

Saved battles are checked against this stream, so it must never change.
"""

from dataclasses import dataclass, field

_WORD = 0xFFFFFFFF


@dataclass(slots=True)
class Dice:
    a: int = 1
    b: int = 2
    c: int = 3
    d: int = 4
    rolled: list[int] = field(default_factory=list)  # not yet claimed by an event


def scramble(number: int) -> int:
    """A 32-bit hash: neighbouring numbers give unrelated ones."""
    number &= _WORD
    number = ((number ^ (number >> 16)) * 0x21F0AAAD) & _WORD
    number = ((number ^ (number >> 15)) * 0x735A2D97) & _WORD
    return number ^ (number >> 15)


def reseed(dice: Dice, seed: int, stream: int) -> None:
    """Start stream number `stream` of a seed below 2**63. Different pairs never share a state."""
    dice.a = scramble((seed & _WORD) + 0x9E3779B9)
    dice.b = scramble(dice.a + (seed >> 32) + 1)
    dice.c = scramble(dice.b + stream)
    dice.d = scramble(dice.c + dice.a) | 1
    for _ in range(4):
        below(dice, 1)


def below(dice: Dice, limit: int) -> int:
    """A number from 0 up to but not including `limit`, which no log shows."""
    word = (dice.b * 5) & _WORD
    word = (((word << 7) | (word >> 25)) * 9) & _WORD
    carry = (dice.b << 9) & _WORD
    dice.c ^= dice.a
    dice.d ^= dice.b
    dice.b ^= dice.c
    dice.a ^= dice.d
    dice.c ^= carry
    dice.d = ((dice.d << 11) | (dice.d >> 21)) & _WORD
    return (word * limit) >> 32


def remember(dice: Dice, face: int) -> None:
    dice.rolled.append(face)


def roll(dice: Dice, count: int, sides: int) -> int:
    """The sum of `count` dice, each of which the log shows."""
    total = 0
    for _ in range(count):
        face = below(dice, sides) + 1
        remember(dice, face)
        total += face
    return total


def successes(dice: Dice, count: int, needed: int) -> int:
    """How many of `count` d6 show `needed` or more."""
    total = 0
    for _ in range(count):
        total += roll(dice, 1, 6) >= needed
    return total
