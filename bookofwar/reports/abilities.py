"""An ability in words, for the cards on paper and on screen."""

import re

from bookofwar.rules.abilities import Ability
from bookofwar.rules.troops import Troops


def meaning_for(ability: Ability, troops: Troops) -> str:
    """Its meaning, with this type's own number in place of n."""
    return re.sub(r"\bn\b", str(getattr(troops, ability.field)), ability.meaning)
