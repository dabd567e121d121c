"""The game's counterparts of D&D's special abilities. The pairings are ours, after the author's own rosters."""

import re
from collections.abc import Iterator

from bookofwar.dnd.archery import WEAPONS
from bookofwar.dnd.man_to_man import PIPS_PER_POINT
from bookofwar.dnd.monster import Distance
from bookofwar.rules.abilities import ABILITIES

_ENERGIES = {
    "fire": "fire|flame",
    "cold": "cold|frost",
    "volt": "volt|lightning|electricity",
    "acid": "acid",
    "poison": "poison|poisongas|gas|chlorine",
}
_HIT_ONLY_BY = "(?:only(?:hit|hurt|harmed)by{0}|(?:hit|hurt|harmed)onlyby{0}|{0}tohit|needs?{0}(?:tohit)?)"
# Each pattern must match all the letters of a special, so that "immune to paralysis" is not Paralysis.
_PATTERNS = {
    "flight": "fl|fly|flies|flying",
    "swimming": "sw|swims?",
    "regeneration": "regenerat.*",
    "paralysis": "paraly[sz].*",
    "invisibility": "invisible",
    "detection": "(?:detects?|sees?)invisib.*",
    "teleport": "dimensiondoor|teleport(?:s|ation)",
    "fear": "causes?fear|fearaura",
    "fearless": "fearlessness|neverchecks?morale|immunetofear",
    "morale_bonus": "bravery",
    "light_weakness": "lightsensitiv.*|(?:tohit)?in(?:full)?(?:day|sun)light|hates?(?:the)?sun(?:light)?",
    "giant_dodging": "dodges?giants",
    "woods_cover": "camouflage|stealth|hides?in(?:woods|forests?)",
    "silver_to_hit": _HIT_ONLY_BY.format("silver(?:ormagic(?:al)?)?(?:weapons?)?"),
    "magic_to_hit": _HIT_ONLY_BY.format("(?:magic(?:al)?(?:weapons?)?|orbetter(?:weapons?)?|weapons?)"),
    "magic_resistance": "mr|magicresistant|magicimmunity|immunetomagic",
    "missile_ward": "immuneto(?:normal)?missiles|protectionfromnormalmissiles",
    "weather_control": "controls?weather",
    "animate_trees": "(?:summons?|animates)trees",
    "mounts": "mounted|cavalry",
    "pikes": "pike",
    **{f"{energy}_breath": f"(?:{words})breath|breathe?s?(?:{words})" for energy, words in _ENERGIES.items()},
    **{f"{energy}_immunity": f"(?:{words})immunity|immuneto(?:{words})" for energy, words in _ENERGIES.items()},
    **{f"{energy}_vulnerability": f"vulnerableto(?:{words})" for energy, words in _ENERGIES.items()},
}
_ROCKS = re.compile("(?:hurls?|throws?|thrown)(?:rock|boulder|stone).*|(?:rock|boulder)s?(?:hurling|throwing)?")
_SHOT_BONUS = re.compile("missilebonus|(?:tohit)?with(?:missile|bow|sling)s?")
_OTHER_BOWS = {"bow": "shortbow", "lightcrossbow": "crossbow", "horsebow": "compositebow"}
_NUMBER = re.compile(r"(\d{1,9}) ?('|ft\b|feet\b)?")
_NOT_WORDS = re.compile(r"\d+ ?(?:d\d+|x\b|ft\b|feet\b|in\b\.?$)?|\([^()]*\)|[\W_]")
_UNSTATED_DETECTION = 12
_UNSTATED_TELEPORT = 36
_ROCK_RANGE = 20


def counterpart(special: str, hit_dice: int, move: int) -> dict[str, int]:
    """The fields of a troop type that stand for this special ability. It is empty if the game has none."""
    return dict(_fields(special.lower(), hit_dice, move))


def _fields(special: str, hit_dice: int, move: int) -> Iterator[tuple[str, int]]:
    words, found = _NOT_WORDS.sub("", special), _NUMBER.search(special)
    number = Distance(int(found[1]), bool(found[2])).inches if found else 0
    unstated = {"flight": move, "detection": _UNSTATED_DETECTION, "teleport": _UNSTATED_TELEPORT}
    for ability in ABILITIES:
        # The game's Spells are three mighty ones, which a stat line's "spells" seldom are.
        named = words == ability.name.lower() and ability.field != "spells"
        if named or re.fullmatch(_PATTERNS.get(ability.field, "-"), words):
            # A dragon breathes its own hit points, so its breath has a point for each hit die.
            default = hit_dice if ability.field.endswith("_breath") else unstated.get(ability.field, 0)
            if value := (number or default) if ability.numbered else 1:
                yield ability.field, value
    for weapon in WEAPONS:
        if not weapon.thrown and weapon.name.replace(" ", "") == _OTHER_BOWS.get(words.rstrip("s"), words.rstrip("s")):
            yield from (("rate", weapon.rate), ("range", weapon.range))
    if _ROCKS.fullmatch(words):
        yield from (("rate", 1), ("range", _ROCK_RANGE), ("giant_class", 1))
    if _SHOT_BONUS.fullmatch(words) and number >= PIPS_PER_POINT and "-" not in special:
        yield "shot_bonus", number // PIPS_PER_POINT
