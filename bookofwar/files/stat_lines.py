"""A D&D stat line, typed or as a row of cells, read into a `Monster`."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from bookofwar import limits
from bookofwar.dnd.monster import Monster
from bookofwar.errors import BadInput
from bookofwar.files import stat_values
from bookofwar.files.fields import Problems, one_line, whole_number
from bookofwar.files.names import quoted
from bookofwar.files.stat_values import split_outside_brackets
from bookofwar.files.troops import NOTHING
from bookofwar.rules.troops import Alignment

NAME, SPECIAL = "Monster", "Special"
UNNAMED = "Unnamed"
# Each stat, and the other words that lines and headers use for it.
STATS = {
    "AC": ("armor class", "armour class"),
    "AAC": ("ascending ac",),
    "HD": ("hit dice", "hit die"),
    "MV": ("move", "movement"),
    "Att": ("atk", "atks", "attack", "attacks", "#at", "#att", "no. of attacks"),
    "Dmg": ("dam", "damage", "damage/attack"),
    "AL": ("align", "alignment"),
    "ML": ("morale",),
    "Range": ("rng",),
    "Rate": ("rof",),
    SPECIAL: ("specials", "special abilities", "abilities", "special attacks", "special defenses", "sa", "sd", "sq"),
}
_NO_BEARING = ["hp", "thac0", "thaco", "bhb", "ab", "sv", "save", "saves", "save as", "xp", "cl/xp", "cl", "na"]
_NO_BEARING += ["no. app", "no. appearing", "#app", "tt", "treasure", "treasure type", "sz", "size", "int"]
_KEYS = {word.lower(): stat for stat, words in STATS.items() for word in (stat, *words)}
_KEYS |= {"d": "Dmg"} | dict.fromkeys(_NO_BEARING, "")

_WORD = "|".join(map(re.escape, sorted(_KEYS.keys() - {"d"}, key=len, reverse=True)))
_VALUE_FOLLOWS = r"(?:[:=]|\.? ?[-–−+\[]?[\d¼-¾])"
# A stat's word counts after a stop, or after a space if its value is plain to see.
_BEFORE_KEY = rf"(?<=[,;.|] )|(?<=[,;|])|(?<![^ (:])(?=(?:{_WORD}){_VALUE_FOLLOWS})"
_LONE_D = r"(?<=[ ,;])(?-i:D)(?=:? \d+[-d]\d)"  # as in `D 1-6`, but not the saving throw `D10`
_KEYED = re.compile(rf"(?i)((?:{_BEFORE_KEY})(?:{_WORD})(?![a-z])|{_LONE_D})\.? ?[:=]? ?")
_FIRST_KEY = re.compile(rf"(?i)(?<![^ (:,;|])(?:a?ac|hd|mv|move|armou?r class|hit dice|#att?) ?{_VALUE_FOLLOWS}")
_SO_MANY_ATTACKS = re.compile(r"(?i)\d+ attacks?")
_PLAIN_MARKS = str.maketrans("–—−\N{HYPHEN}’‘′“”×\N{FRACTION SLASH}", "----'''\"\"x/")
_FEARLESS_MORALE = "12"  # on 2d6
_ALIGNMENTS = {
    Alignment.LAWFUL: "l[gne]?|law|lawful.*",
    Alignment.CHAOTIC: "c[gne]?|chaos|chaotic.*",
    Alignment.NEUTRAL: "n[gne]?|tn|(?:true )?neutral.*|any.*|varies|unaligned",
}


def _plain(text: str) -> str:
    """`1½` is `1 1/2`, and typographers' marks are a typewriter's."""
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    return one_line(unicodedata.normalize("NFKC", spaced).translate(_PLAIN_MARKS).replace("''", '"'))


def is_stat_line(text: str) -> bool:
    return bool(_FIRST_KEY.search(one_line(text[: limits.STAT_LINE_LETTERS])))


def cells_of_line(line: str) -> dict[str, str]:
    """`Ogre: AC 5, HD 4+1` as a row of a sheet would have it. Whatever follows no stat's word is a special ability."""
    _check_length(line)
    line = one_line(line)
    first = _FIRST_KEY.search(line)
    if not first:
        raise BadInput("no AC or HD is given. Write a line like: Ogre: AC 5, HD 4+1, MV 9, Dmg 1d6+2")
    name, stats = line[: first.start()], _plain(line[first.start() :]).rstrip(". ")
    if name.endswith("("):
        stats = stats.removesuffix(")")
    cells, specials = {NAME: name.rstrip(" :,;|(-–—.") or UNNAMED}, []
    for word, value in _keyed_values(stats):
        stat = _KEYS[word.lower()]
        pieces = split_outside_brackets(value, r"[;|]|,(?!\d{3})|\. ")
        own = _own_pieces(stat, pieces)
        specials += pieces[own:]
        if stat in cells:
            raise BadInput(f"{stat} is given twice. Put each creature on a line of its own.")
        if stat not in ("", SPECIAL):
            cells[stat] = ", ".join(pieces[:own]).rstrip(".")
    for attacks in filter(_SO_MANY_ATTACKS.fullmatch, specials[:]):
        cells.setdefault("Att", attacks)
        specials.remove(attacks)
    return cells | {SPECIAL: "; ".join(specials)}


def _check_length(text: str) -> None:
    if len(text) > limits.STAT_LINE_LETTERS:
        raise BadInput(f"{quoted(text)} is over the limit of {limits.STAT_LINE_LETTERS:,} letters.")


def _keyed_values(stats: str) -> list[tuple[str, str]]:
    """A stat's word inside brackets, as in `HD 4 (hp 19)`, belongs to the value around it."""
    keys = [
        key for key in _KEYED.finditer(stats) if stats.count("(", 0, key.start()) <= stats.count(")", 0, key.start())
    ]
    ends = [*(key.start() for key in keys[1:]), len(stats)]
    return [(key[1], stats[key.end() : end]) for key, end in zip(keys, ends, strict=False)]


def _own_pieces(stat: str, pieces: list[str]) -> int:
    """How many of the pieces between commas belong to the stat before them."""
    if stat == SPECIAL:
        return 0
    belongs = {"Att": r"(?i)\d+ ?x? ?[a-z]|or\b|(?!.*breath)[a-z ]+\(\d+[d-]\d", "Dmg": r"\d*d?\d", "": r"\d"}.get(stat)
    count = 1
    while belongs and count < len(pieces) and re.match(belongs, pieces[count]):
        count += 1
    return count


def _alignment(text: str) -> Alignment:
    for alignment, words in _ALIGNMENTS.items():
        if re.fullmatch(rf"(?:{words})(?: ?(?:[(/]|or ).*)?", text):
            return alignment
    raise BadInput(f"{quoted(text)} is not lawful, neutral or chaotic.")


_READERS: Mapping[str, Callable[[str], Any]] = {
    "AC": stat_values.armor_class,
    "AAC": lambda text: stat_values.armor_class(f"[{text}]"),
    "HD": stat_values.hit_dice,
    "MV": stat_values.movement,
    "Att": stat_values.attack_routine,
    "Dmg": stat_values.damage_rolls,
    "AL": _alignment,
    "Range": stat_values.distance,
    "Rate": whole_number,
}
_DASH_IS_BLANK = ("AC", "AAC", "HD", "AL", "Range", "Rate")


def monster_of(cells: Mapping[str, str]) -> Monster:
    """All that is wrong with the cells comes in one BadInput."""
    _check_length(" ".join(cells.values()))
    name, problems = one_line(cells.get(NAME, "")), Problems()
    written = {stat: _plain(cell) for stat, cell in cells.items() if stat != NAME}
    written = {
        stat: text
        for stat, text in written.items()
        if text and not (stat in _DASH_IS_BLANK and text.lower() in NOTHING)
    }
    if not 0 < len(name) <= limits.NAME_LETTERS:
        problems.add(f"a name must have from 1 to {limits.NAME_LETTERS} letters.")
    if "AC" not in written and "AAC" not in written:
        problems.add("no AC is given.")
    if "HD" not in written:
        problems.add("no HD is given.")
    values = {}
    for stat in filter(written.__contains__, _READERS):
        with problems.at(stat):
            values[stat] = _READERS[stat](written[stat].lower())
    problems.raise_any()
    return _monster(name, values, {"AC": written.get("AAC", "")} | written)


def _monster(name: str, values: Mapping[str, Any], written: Mapping[str, str]) -> Monster:
    ac, ascending = values.get("AC") or values["AAC"]
    move, specials = values.get("MV", (None, []))
    attacks, damage = values.get("Att"), values.get("Dmg")
    specials += [special.strip() for strikes in (attacks, damage) if strikes for special in strikes.specials]
    specials += split_outside_brackets(written.get(SPECIAL, ""), "[,;|]")
    if written.get("ML") == _FEARLESS_MORALE:
        specials.append("fearless (ML 12)")
    return Monster(
        name=name,
        ac=ac,
        ascending=ascending,
        hit_dice=values["HD"],
        move=move,
        attacks=attacks.number if attacks else None,
        damage=tuple(damage.damage if damage else attacks.damage if attacks else ()),
        range=values.get("Range") if values.get("Range", (0,))[0] else None,
        rate=values.get("Rate"),
        alignment=values.get("AL", Alignment.NEUTRAL),
        specials=tuple(special for special in dict.fromkeys(specials) if special.lower() not in NOTHING),
        written=written,
    )
