from typing import Annotated

import typer

from bookofwar import defaults
from bookofwar.cli.dnd_options import LongShotsOption, WeaponRangesOption
from bookofwar.cli.options import (
    CreaturesOption,
    JsonOption,
    RosterOption,
    RulesOption,
    SeedOption,
    WorkersOption,
    chosen_rules,
    print_json,
    progress,
)


def command(
    first: Annotated[str, typer.Argument(help='A unit, such as "10 Archers".', show_default=False)],
    second: Annotated[str, typer.Argument(help='A unit, such as "12 Medium Foot".', show_default=False)],
    to_the_last: Annotated[bool, typer.Option("--to-the-last", help="Fight to the last man, with no morale.")] = False,
    distance: Annotated[
        int | None,
        typer.Option(metavar="INCHES", help="Game inches apart. By default in contact, or just out of missile range."),
    ] = None,
    weapon_ranges: WeaponRangesOption = False,
    long_shots: LongShotsOption = False,
    group_shots: Annotated[
        bool, typer.Option("--group-shots", help="Man to man, low misses at a group are rolled again.")
    ] = False,
    trials: Annotated[int, typer.Option(metavar="N", help="Fights under each system.")] = defaults.FIGHTS,
    rules: RulesOption = None,
    roster: RosterOption = None,
    creatures: CreaturesOption = False,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """The same whole fight between two units, under Book of War and man by man.

    Example: bookofwar compare "10 Archers" "12 Medium Foot"
    """
    from bookofwar.dnd.comparison import Terms, compare
    from bookofwar.files.muster import heads_hint
    from bookofwar.files.roster import load_roster
    from bookofwar.files.typed import parse_unit
    from bookofwar.reports.compare import comparison_json, print_comparison
    from bookofwar.reports.console import warn

    types = load_roster(roster, chosen_rules(rules))
    units = [parse_unit(text, types, creatures) for text in (first, second)]
    terms = Terms(
        rules=chosen_rules(rules),
        to_the_last=to_the_last,
        distance=distance,
        weapon_ranges=weapon_ranges,
        long_shots=long_shots,
        group_shots=group_shots,
    )
    for hint in heads_hint(units, creatures):
        warn(hint)
    with progress("Fighting") as report:
        result = compare(units[0], units[1], terms, trials=trials, seed=seed, workers=workers, progress=report)
    if as_json:
        print_json(comparison_json(result))
    else:
        print_comparison(result)
