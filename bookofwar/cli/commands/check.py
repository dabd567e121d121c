from typing import Annotated

import typer

from bookofwar.cli.options import CreaturesOption, JsonOption, RosterOption, RulesOption, chosen_rules, print_json


def command(
    file: Annotated[
        str | None,
        typer.Argument(help="An army, roster, rules file, scenario, monster list or save.", show_default=False),
    ] = None,
    roster: RosterOption = None,
    rules: RulesOption = None,
    creatures: CreaturesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Read any of our files, and say what it holds or all that is wrong. With no file, list what is bundled.

    Example: bookofwar check border-watch
    """
    from bookofwar.files.roster import load_roster
    from bookofwar.reports.console import show, warn
    from bookofwar.reports.contents import bundled_contents, contents_of

    house = chosen_rules(rules)
    contents = bundled_contents() if file is None else contents_of(file, load_roster(roster, house), creatures, house)
    if as_json:
        print_json(contents.facts)
    else:
        show(*contents.shown)
    for warning in contents.warnings:
        warn(warning)
