from typing import Annotated

import typer

from bookofwar import defaults
from bookofwar.cli import duel_options, options


def command(
    name: Annotated[str, typer.Argument(metavar="TYPE", help="The type or solo to price.")],
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="ROSTER", help=f"{duel_options.ROSTER_HELP} By default, basic. May be repeated."),
    ] = None,
    first: duel_options.FirstOption = None,
    leader: duel_options.LeaderOption = None,
    as_leader: Annotated[
        bool, typer.Option("--as-leader", help="Price a solo as it rides in each type of the list, not alone.")
    ] = False,
    trials: duel_options.PricingTrialsOption = defaults.DUELS_TO_PRICE,
    *,
    setting: duel_options.DuelOptions,
    as_json: options.JsonOption = False,
) -> None:
    """Find the cost at which a type wins half its duels against a list of others.

    Example: bookofwar price Ogres --rules second
    """
    from bookofwar.duel.prices import price
    from bookofwar.reports import duel_prices

    known = setting.known()
    troops, solo = known.find(name), None if leader is None else known.find(leader)
    base = setting.priced_types(against or ["standard" if first else "basic"], first)
    arena = setting.arena()
    with options.progress("Pricing"):
        result = price(arena, troops, base, trials=trials, leader=solo, as_leader=as_leader)
    if as_json:
        options.print_json(duel_prices.price_json(result))
    else:
        duel_prices.print_price(result, arena.conditions)
