"""What each kind of ground does, in a few words, for the tiles and the rules sheet."""

from bookofwar.rules.ground import STANDARD
from bookofwar.rules.terrain import Terrain

_NOTES = {
    Terrain.WOODS: "Blocks sight.† Hides troops with WoodsCover.",
    Terrain.HILL: "Blocks sight, but not for those on it, who also shoot over units.†",
    Terrain.STREAM: "Swimmers cross it like open ground.",
    Terrain.POND: "Only flyers cross; none may stop on it.",
}


def going(kind: Terrain) -> str:
    """What an inch of it costs."""
    return "no entry" if kind == Terrain.POND else f"×{STANDARD[kind].cost}"


def effects(kind: Terrain) -> str:
    shooting = "No shooting in it, or into it.†" if STANDARD[kind].stops_missiles else ""
    return f"{shooting} {_NOTES.get(kind, '')}".strip()
