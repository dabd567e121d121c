from typing import Annotated

import typer

from bookofwar.cli.options import JsonOption, RosterOption, print_json
from bookofwar.errors import BadInput


def command(
    text: Annotated[
        str, typer.Argument(help="Show only types with this in their name or abilities.", show_default=False)
    ] = "",
    roster: RosterOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the troop types, and say what each ability means.

    Example: bookofwar units giant
    """
    from bookofwar.files.names import unknown
    from bookofwar.files.roster import load_roster
    from bookofwar.files.troops import troops_to_dict
    from bookofwar.reports.console import show
    from bookofwar.reports.troops import abilities_among, ability_table, search, type_tables
    from bookofwar.rules.abilities import ABILITIES

    known = load_roster(roster)
    types = search(known, text)
    abilities = abilities_among(types, text)
    if not types and not abilities:
        raise BadInput(unknown("troop type or ability", text, [*known.names, *(each.name for each in ABILITIES)]))
    if as_json:
        meanings = {ability.name: ability.meaning for ability in abilities}
        print_json({"types": [troops_to_dict(troops) for troops in types], "abilities": meanings})
        return
    if types:
        show(*type_tables(types), "")
    if abilities:
        show(ability_table(abilities))
