from typing import Annotated

import typer

from bookofwar.cli.options import ControllerDeathOption, JsonOption, RulesOption, WeatherControlOption, chosen_rules
from bookofwar.cli.printing_options import OutArgument, PaperOption, report_pdf
from bookofwar.reports.printing.paper import Paper


def command(
    out: OutArgument,
    rules: RulesOption = None,
    controller_death: ControllerDeathOption = None,
    weather_control: WeatherControlOption = None,
    paper: PaperOption = Paper.A4,
    field: Annotated[
        bool, typer.Option("--field", help="Add a page on features, objectives and fortifications.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Print the rules on one page, with the switches and settings of the rule set that you play.

    Example: bookofwar sheet rules.pdf --rules second
    """
    from bookofwar.reports.printing.sheet import print_sheet

    print_sheet(out, chosen_rules(rules, controller_death, weather_control), paper, field=field)
    report_pdf(out, paper, 1 + field, as_json)
