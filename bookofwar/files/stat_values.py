"""The values of a D&D stat line as people write them: `5 [14]`, `4+1`, `90' (30')`, `2 x claw (1d4)`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bookofwar import limits
from bookofwar.dnd.monster import MEAN_OF_D6, Damage, Distance
from bookofwar.errors import BadInput
from bookofwar.files.fields import looks_like_date
from bookofwar.files.names import quoted

_WORST_DESCENDING_AC = 10
_MOST_INCHES_UNMARKED = 48  # a roc's flight; a larger bare number is feet
_MOST_ATTACKS_IN_PIECE = 99
_SIDES = (6, 4, 8, 10, 12)
_DATE_SERIAL = re.compile(r"[2-6]\d{4}(?:\.0+)?")
_MONTH = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b")
_NO_NUMBER = ("-", "nil", "none", "n/a")

_AC = re.compile(r"([-+]?\d{1,3})?(?:[.,]0+)?\*? ?(?:\[([-+]?\d{1,3})\])?(?:$| ?[(/]| [a-z])")
_HD = re.compile(r"(\d{1,3})(?: ?([-+/]) ?(\d{1,3})|[.,]\d+| 1/2)?(?:d\d{1,2})?(?: ?[-+] ?(?:\d+d\d+|\d+(?:-\d+)?))?")
_HIT_POINTS = re.compile(r"(?:1d[1-6]|1-[2-6]|[1-6]) ?(?:hp|hit points?)")
_DISTANCE = re.compile(r"""(\d{1,4})(?:[.,]0+)? ?("|in\b\.?|inch(?:es)?|'|ft\b\.?|feet)?""")
_DICE = re.compile(r"(?<![a-z\d])(\d{0,3})d(\d{1,3})(?: ?([-+]) ?(\d{1,3})(?![d\d]))?")
_SPAN = re.compile(r"(\d{1,3}) ?(?:-|to) ?(\d{1,3})")
_TIMES = re.compile(r"^(\d{1,2}) ?x ?| ?\(?x ?(\d{1,2})\)?$")
_COUNTED = re.compile(r"(\d{1,3}(?:[.,]0+)?(?![d\d]))? ?(?:x\b)? ?(.*)")
_RIDER = re.compile(r"(?:\+|\bplus\b|\band\b|&) ?(?!d\d)([a-z][a-z ]*)")


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """`separator` is a pattern. Empty pieces are left out."""
    pieces, start, depth = [], 0, 0
    for mark in re.finditer(rf"[()\[\]]|{separator}", text):
        if mark[0] in ("(", "[", ")", "]"):
            depth = depth + 1 if mark[0] in "([" else max(depth - 1, 0)
        elif not depth:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def _refuse_date(text: str) -> None:
    """Only what could not be a stat: `fly 24` and `1-4/1-4` have the shape of dates."""
    month_or_no_word = _MONTH.search(text) or not re.search(r"[a-z]{3}|\d-\d+/", text)
    if (looks_like_date(text) and month_or_no_word) or _DATE_SERIAL.fullmatch(text):
        raise BadInput(
            f"{quoted(text)} looks like a date that a spreadsheet made of something like 1-1 or 1/2."
            " Format the column as text and type it again."
        )


def _not_understood(text: str, examples: str) -> BadInput:
    return BadInput(f"{quoted(text)} is not understood. Write it like {examples}.")


def armor_class(text: str) -> tuple[int, bool]:
    """The AC, and whether it is ascending. Where both kinds are given, the descending one counts."""
    _refuse_date(text)
    parts = _AC.match(text)
    if not parts or not any(parts.groups()):
        raise _not_understood(text, "5, -2, 5 [14] or [14]")
    given = [int(part) for part in parts.groups() if part]
    ac = min(given)
    ascending = ac > _WORST_DESCENDING_AC or not parts[1]
    limits.check_range("an AC", ac, -limits.AC, 2 * limits.AC)
    return ac, ascending


def hit_dice(text: str) -> int:
    """Whole dice, without modifiers."""
    _refuse_date(text)
    bare = re.sub(r"\(.*\)|\*", "", text).strip()
    if _HIT_POINTS.fullmatch(bare) or re.fullmatch(r"[.,]\d+", bare):
        return 0
    parts = _HD.fullmatch(bare)
    if not parts:
        raise _not_understood(text, "4, 4+1, 1-1 or 1/2")
    dice, sign, other = int(parts[1]), parts[2], int(parts[3] or 0)
    if (sign == "-" and other > dice) or (sign == "/" and (dice > 1 or other <= dice)):
        raise BadInput(f"{quoted(text)} could be several creatures. Give one number of hit dice.")
    return 0 if sign == "/" else dice


def distance(text: str) -> Distance:
    parts = _DISTANCE.fullmatch(text)
    if not parts:
        raise _not_understood(text, "9\" or 90'")
    number, unit = int(parts[1]), parts[2]
    return Distance(number, unit[0] in "'f" if unit else number > _MOST_INCHES_UNMARKED)


def movement(text: str) -> tuple[Distance, list[str]]:
    """The move on foot, and the other ways it moves, as special abilities. `9/18` flies and `9//18` swims."""
    if text in _NO_NUMBER:
        return Distance(0, False), []
    _refuse_date(text)
    # A bracket with no way of moving in it holds the move in a round, or how well it flies.
    bare = re.sub(r"\((?:[\d '\"]+(?:ft\.?)?|(?:mc:? ?)?[a-e])\)", "", text).replace("//", "/ swim ")
    ground, others = None, []
    for piece in filter(None, map(str.strip, re.split(r"[/();]|,(?!0)", bare))):
        number = _DISTANCE.search(piece)
        way = " ".join(piece.replace(number[0], " ").split()) if number else ""
        if not number or not re.fullmatch("[a-z :]*", way):
            raise _not_understood(text, '9", 90\' (30\') or 9"/18"')
        speed = distance(number[0].strip())
        if ground is None and way in ("", "walk", "walking", "on foot", "on land"):
            ground = speed
        else:
            others.append(f'{way or "fly"} {speed.inches}"')
    if ground is None and not any(other.startswith(("fl", "sw")) for other in others):
        raise _not_understood(text, '9", 90\' (30\') or 9"/18"')
    return ground or Distance(0, False), others


def _one_damage(text: str) -> Damage | None:
    """None if the text holds no damage at all."""
    if dice := _DICE.search(text):
        count, plus = int(dice[1] or 1), int(dice[3] + dice[4]) if dice[3] else 0
        return Damage(count, count * (int(dice[2]) + 1) / 2 + plus)
    if span := _SPAN.search(text):
        low, high = int(span[1]), int(span[2])
        if high > low:
            return Damage(_dice_in_span(low, high), (low + high) / 2)
    elif flat := re.match(r"(\d{1,3})(?:[.,]0+)?(?: ?(?:hp|points?)\b| ?\+ ?[a-z]| [a-z]|$)", text):
        points = int(flat[1])
        return Damage(max(round(points / MEAN_OF_D6), min(points, 1)), points)
    return Damage(1, MEAN_OF_D6) if "weapon" in text else None


def _dice_in_span(low: int, high: int) -> int:
    """The real dice that give this span with the least modifier: 2-12 is two, and 3-8 is one and 2 more."""
    counts = [(high - low) // (sides - 1) for sides in _SIDES if (high - low) % (sides - 1) == 0]
    return min(counts, key=lambda count: abs(low - count), default=1)


class Strikes(NamedTuple):
    number: int
    damage: list[Damage]  # of each attack that states it
    specials: list[str]  # what comes with a hit, and its other ways of attacking


def _first_choice(text: str) -> tuple[list[str], list[str]]:
    """The pieces of the first of several ways to attack, and the other ways."""
    first, *others = split_outside_brackets(text, r"\bor\b") or [""]
    pieces = split_outside_brackets(first.strip("[]"), r"/|,(?!0)|;|(?:\band\b|&| \+ )(?= ?\d+ [a-z])")
    return pieces, [other for other in others if "weapon" not in other]


def damage_rolls(text: str) -> Strikes:
    """From `1d6+2`, `1-4/1-4/2-12` or `1d4 (x2)`."""
    _refuse_date(text)
    pieces, specials = _first_choice("0" if text in _NO_NUMBER else text)
    rolls: list[Damage] = []
    for piece in pieces:
        times = _TIMES.search(piece)
        damage = _one_damage(_TIMES.sub("", piece))
        if damage is None and not re.fullmatch("[a-z ]+", piece):
            raise _not_understood(text, "1d6+2, 2-12 or 1d4/1d4/1d8")
        rolls += [damage or Damage(0, 0)] * (int(times[1] or times[2]) if times else 1)
        specials += _RIDER.findall(piece) if damage else [piece]
    if not rolls:
        raise _not_understood(text, "1d6+2, 2-12 or 1d4/1d4/1d8")
    return Strikes(len(rolls), rolls, specials)


def attack_routine(text: str) -> Strikes:
    """From `2`, `2 claws/1 bite` or `2 x claw (1d4), 1 x bite (1d6)`."""
    _refuse_date(text)
    pieces, specials = _first_choice("0" if text in _NO_NUMBER else text)
    count, rolls = 0, []
    for times, rest in _counted(pieces, text):
        name, _, bracket = rest.partition("(")
        damage = _one_damage(bracket.rstrip(")")) if bracket else _one_damage(rest) if re.search(r"\d", rest) else None
        if bracket and not damage:
            damage = Damage(0, 0)
            specials.append(bracket.rstrip(")"))
        else:
            specials += _RIDER.findall(rest)
        if re.search(r"bow|sling|breath", name):
            specials.append(rest)
        if "breath" not in name:
            count += times
            rolls += [damage] * times if damage else []
    return Strikes(count, rolls, specials)


def _counted(pieces: list[str], text: str) -> Iterator[tuple[int, str]]:
    """`3/2` and `1-6` are no one number of attacks."""
    for piece in pieces or [""]:
        parts = _COUNTED.fullmatch(piece)
        assert parts
        times, rest = int(re.split("[.,]", parts[1] or "1")[0]), parts[2]
        named = re.match(r"(?!to\b)[a-z(]|\d+d\d", rest)
        if not (named or (parts[1] and not rest and len(pieces) == 1)) or times > _MOST_ATTACKS_IN_PIECE:
            raise _not_understood(text, "2, or 2 x claw (1d4), 1 x bite (1d6)")
        yield times, rest
