"""A troop type as a roster row, a `[[types]]` table or a save writes it."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from bookofwar import limits
from bookofwar.errors import BadInput
from bookofwar.files.fields import Entry, Name, Problems, Prose, Whole, WholeInches, checked, whole_number
from bookofwar.files.names import name_key, pick, quoted, unknown, word_for
from bookofwar.rules.abilities import ABILITIES, abilities_of
from bookofwar.rules.troops import UNPRICED, Alignment, Troops

STATS = ("move", "armor", "health", "attacks", "damage", "rate", "range", "width")
NO_COST = "?"
DASHES = ("-", "–", "—")
NOTHING = ("", *DASHES, "none", "n/a")

_ABILITIES = {name_key(ability.name): ability for ability in ABILITIES}
_ABILITY = re.compile(r"(\D*?) ?\(? ?(\+?\d[^()]*?)? ?\)?")
_ALIGNMENTS = {word_for(side): side for side in Alignment} | {side.name[0]: side for side in Alignment}
_ALIGNMENTS |= {"law": Alignment.LAWFUL, "chaos": Alignment.CHAOTIC}


def _cost(value: object) -> int:
    if value == NO_COST:
        return UNPRICED
    if (cost := whole_number(value)) < 1:
        raise BadInput(f'{quoted(value)} must be at least 1, or "{NO_COST}" for a type with no price yet.')
    return cost


def _ability(text: str) -> tuple[str, int]:
    """Its field in `Troops`, and the value."""
    parts = _ABILITY.fullmatch(" ".join(text.split())[: limits.NAME_LETTERS])
    name, number = parts.groups() if parts else (text, None)
    ability = _ABILITIES.get(name_key(name))
    if ability is None:
        raise BadInput(unknown("ability", name or text, (known.name for known in ABILITIES)))
    if not ability.numbered:
        # The author's lists give a swimming speed, which no rule uses.
        if number and ability.field != "swimming":
            raise BadInput(f"{ability.name} takes no number.")
        return ability.field, 1
    if not number or not 1 <= whole_number(number) <= limits.ABILITY:
        raise BadInput(f"{ability.name} needs a number from 1 to {limits.ABILITY}, as in {ability.name} (2).")
    return ability.field, whole_number(number)


def _abilities(listed: object) -> dict[str, int]:
    """From a list, or from one text with commas."""
    found: dict[str, int] = {}
    problems = Problems()
    for text in re.split("[,;]", ",".join(map(str, listed)) if isinstance(listed, list) else str(listed)):
        if text.strip().lower() not in NOTHING:
            with problems.at():
                field, value = _ability(text)
                if found.setdefault(field, value) != value:
                    raise BadInput(f"{quoted(text.strip())} is given twice, with different numbers.")
    problems.raise_any()
    return found


class TypeEntry(Entry):
    other_keys: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "name": ("unit", "unit name", "unit type", "troop type", "type"),
        "cost": ("points", "price"),
        "move": ("mv", "movement"),
        "armor": ("armour", "ah"),
        "health": ("hd", "hit dice"),
        "attacks": ("atk",),
        "damage": ("dam", "dmg"),
        "rate": ("rof",),
        "alignment": ("align",),
        "abilities": ("special", "special abilities"),
    }

    name: Name
    cost: Annotated[int, Field(le=limits.COST), BeforeValidator(_cost)]
    move: Annotated[WholeInches, Field(ge=0, le=limits.INCHES)]
    armor: Annotated[Whole, Field(ge=1, le=limits.ARMOR)]
    health: Annotated[Whole, Field(ge=1, le=limits.HEALTH)]
    attacks: Annotated[Whole, Field(ge=0, le=limits.DICE)] = 1
    damage: Annotated[Whole, Field(ge=0, le=limits.DAMAGE)] = 1
    rate: Annotated[Whole, Field(ge=0, le=limits.DICE)] = 0
    range: Annotated[WholeInches, Field(ge=0, le=limits.INCHES)] = 0
    width: Annotated[Whole, Field(ge=1, le=limits.WIDTH)] = 3
    alignment: Annotated[Alignment, BeforeValidator(lambda text: pick("alignment", str(text), _ALIGNMENTS))] = (
        Alignment.NEUTRAL
    )
    solo: bool = False
    abilities: Annotated[dict[str, Any], BeforeValidator(_abilities)] = Field({})
    credit: Prose = ""


def troops_from_dict(table: object, place: str) -> Troops:
    """`place` starts each message."""
    problems = Problems()
    entry = checked(TypeEntry, table, problems, place)
    problems.raise_any()
    assert entry
    return Troops(**entry.model_dump(exclude={"abilities", "credit"}), **entry.abilities, note=entry.credit)


def troops_to_dict(troops: Troops) -> dict[str, Any]:
    """Plain values for TOML or JSON, which `troops_from_dict` reads back."""
    return {
        "name": troops.name,
        "cost": NO_COST if troops.cost == UNPRICED else troops.cost,
        **{stat: getattr(troops, stat) for stat in STATS},
        "alignment": word_for(troops.alignment),
        "solo": troops.solo,
        "abilities": [written for _, written in abilities_of(troops)],
    } | ({"credit": troops.note} if troops.note else {})
