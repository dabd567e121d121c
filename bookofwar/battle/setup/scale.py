"""A table and a turn limit that suit a large army. These are our rulings."""

import math
from dataclasses import replace

from bookofwar.battle.setup.resumed import Resumed
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.setup.table import FOOT, set_table
from bookofwar.rules.ruleset import CLASSIC

USUAL_UNITS = 30  # on both sides together; a battle of no more is fought as the rules give it
WIDE_TABLE = 96.0  # inches, beyond which a table grows mostly in depth, so that its wings can meet in time
WIDENING = 0.18
NO_MANS_LAND = 24.0
TURNS_PER_ROOT = 6.0  # more turns, for the root of the number of units beyond the usual


def suited(scenario: Scenario) -> Scenario:
    """With its own table and turn limit, if it is large and leaves the table to the rules.

    A turn limit other than the usual one stands.
    """
    armies = scenario.armies
    units = sum(len(army.companies) for army in armies)
    placed = any(army.zone or any(company.position for company in army.companies) for army in armies)
    laid_out = scenario.table or scenario.tiles or scenario.features or scenario.objectives or placed
    if units <= USUAL_UNITS or laid_out or isinstance(scenario, Resumed):
        return scenario
    table, rules = set_table(scenario).table, scenario.rules
    width, depth = table.width, table.depth
    widest = max(company.files * company.troops.width / 4 for army in armies for company in army.companies)
    if width > max(WIDE_TABLE, widest):
        width = FOOT * math.ceil(max(WIDE_TABLE + (width - WIDE_TABLE) * WIDENING, widest) / FOOT)
        zones = set_table(replace(scenario, table=(width, table.width), tiles=())).table
        depth = max(depth, math.ceil(zones.first_zone + zones.second_zone + NO_MANS_LAND))
        depth = max(depth, math.ceil(2 * max(zones.first_zone, zones.second_zone)))
    if rules.turn_limit == CLASSIC.turn_limit:
        more = TURNS_PER_ROOT * math.sqrt(units - USUAL_UNITS)
        rules = replace(rules, turn_limit=rules.turn_limit + 10 * math.ceil(more / 10))
    return replace(scenario, table=(width, float(depth)), rules=rules)
