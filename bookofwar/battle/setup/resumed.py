"""A position in the middle of a battle, from which others can be fought."""

import dataclasses
from dataclasses import dataclass, field

from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.state import Battle


@dataclass(frozen=True, slots=True, kw_only=True)
class Resumed(Scenario):
    """It goes wherever a scenario does, but its battles begin at `position`, with new dice."""

    position: Battle = field(repr=False)


def resumed(scenario: Scenario, position: Battle) -> Resumed:
    settings = {each.name: getattr(scenario, each.name) for each in dataclasses.fields(Scenario)}
    settings["first"] = position.turn.first
    return Resumed(**settings, position=position)
