"""What the man-to-man calculations accept, beside the limits on any troop type."""

from bookofwar.errors import BadInput

AC = 20  # either way from 0
MODIFIER = 100  # either way
FIGURES_IN_MELEE = 1000
ROUNDS_IN_TURN = 12
SIMULATED_TURNS = 10**9
FIGHTS = 10**8
FEWEST_TURNS = 100  # with fewer turns or fights, an interval could not be trusted
FEWEST_FIGHTS = 30
DEFAULT_FIGHTS = 10_000
CREATURES_IN_FIGHT = 20_000  # on each side
STAT_LINE_LETTERS = 2000


def check_range(what: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise BadInput(f"{what} must be from {least:,} to {most:,}, not {value:,}.")
