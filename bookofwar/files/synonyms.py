"""Troop types by the words that people use for them: `light cavalry`, `elven bowmen`, `11th level wizard`."""

import functools
import re
from collections.abc import Iterable

from bookofwar.errors import BadInput
from bookofwar.files.names import name_key, quoted
from bookofwar.files.roster import Roster
from bookofwar.rules.troops import Troops

# Each word of the roster, and the others that mean it.
_SYNONYMS = {
    "foot": "infantry infantrymen inf footmen footsoldiers",
    "horse": "cavalry cavalrymen cav horsemen mounted riders",
    "archers": "bowmen bows shortbows shortbowmen",
    "longbows": "longbowmen",
    "crossbows": "crossbowmen xbows xbowmen arbalesters arbalests",
    "pikemen": "pikes pikers",
    "slingers": "slings",
    "spears": "spearmen",
    "light": "lt lgt",
    "medium": "med",
    "heavy": "hvy hv",
    "elf": "elven elvish elfin",
    "dwarf": "dwarven dwarvish dwarfish",
    "orc": "orcish ork",
    "halfling": "hobbit",
    "wolf": "warg worg",
    "wizard": "mage magician sorcerer",
    "griffon": "griffin gryphon",
    "": "men human level lvl and of the a an on",
}
_MEANINGS = {name_key(other): name_key(word) for word, others in _SYNONYMS.items() for other in others.split()}
_WRITTEN_APART = re.compile(r"(?i)\b(long|cross|short|x|horse|foot|pike|bow)[ -](?=(?:bow|m[ae]n|soldier))")
_MOST_LETTERS = 200
_MOST_OFFERED = 6


@functools.lru_cache(maxsize=8192)
def _meaning(name: str) -> frozenset[str]:
    joined = _WRITTEN_APART.sub(r"\1", name[:_MOST_LETTERS])
    joined = re.sub(r"(?i)wolf(?=rider)", "wolf ", re.sub(r"(?i)(?<=\d)(?:st|nd|rd|th)\b", "", joined))
    joined = re.sub(r"(?i)\blight (?=crossbow)", "", joined)  # the plain kind
    keys = map(name_key, re.findall(r"\+?[^\W_]+", joined))
    return frozenset(_MEANINGS.get(key, key) for key in keys) - {""}


def same_meaning(name: str, known: Iterable[str]) -> list[str]:
    """The known names that say just what this one does, in other words or another order."""
    words = _meaning(name)
    return [other for other in known if words and _meaning(other) == words]


def fitting(name: str, known: Iterable[str]) -> list[str]:
    """Those of the same meaning, else all that say what this name does and more, the plainest first."""
    known, words = list(known), _meaning(name)
    fuller = (other for other in known if words and words < _meaning(other))
    return same_meaning(name, known) or sorted(fuller, key=lambda other: len(_meaning(other)))


def understood(name: str, roster: Roster, notes: list[str]) -> Troops:
    """The type that is meant. If it is not called that, a note says what it was taken as. It asks when several fit."""
    fits = [] if roster.get(name) else fitting(name, roster.names)
    if len(fits) > 1:
        offered = [f'"{each}"' for each in fits[:_MOST_OFFERED]]
        *others, last = offered + ([f"one of {len(fits) - _MOST_OFFERED} more"] if fits[_MOST_OFFERED:] else [])
        raise BadInput(f"{quoted(name)} could be {', '.join(others)} or {last}. Which do you mean?")
    notes += [f"{quoted(name)} is taken as {each}." for each in fits]
    return roster.find(fits[0] if fits else name)
