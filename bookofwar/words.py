"""Wording that the log, the reports and the board share."""


def counted(number: int, noun: str) -> str:
    """`1 figure`, `1,200 figures`, `3 dice`."""
    plural = "dice" if noun == "die" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
