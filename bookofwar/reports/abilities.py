"""An ability in words, for the cards on paper and on screen."""

import re

from bookofwar.rules.abilities import Ability
from bookofwar.rules.troops import Troops


def meaning_for(ability: Ability, troops: Troops) -> str:
    """Its meaning, with this type's own number in place of n."""
    number = getattr(troops, ability.field)
    meaning = (
        re.sub(r"\bn (casting|attack|point|inch)e?s\b", r"n \1", ability.meaning) if number == 1 else ability.meaning
    )
    return re.sub(r"\bn\b", str(number), meaning)
