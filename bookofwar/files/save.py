"""Saved battles: JSON that holds a whole scenario, and every order with the dice that it rolled.

A save is only data. Loading gives its orders again, and refuses a battle that comes out differently.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from bookofwar import limits
from bookofwar.battle.events import Entry as LogEntry
from bookofwar.battle.field.outlines import CORNERS, HALF_DEPTH, HALF_WIDTH, Outline
from bookofwar.battle.game import Game, IllegalOrder
from bookofwar.battle.orders import Kind, Order
from bookofwar.battle.outcome import digest
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.battle.state import NOBODY
from bookofwar.errors import BadInput
from bookofwar.files.fields import Entry, Problems, Prose, Whole, checked, located, one_of
from bookofwar.files.names import quoted, word_for
from bookofwar.files.scenario import scenario_from_dict, scenario_to_dict
from bookofwar.files.text import read_text, write_atomic
from bookofwar.rules.terrain import KINDS, Terrain

FORMAT = "bookofwar-save"
VERSION = 1
MOST_BYTES = 50_000_000

_ONE_LINE_LETTERS = 160
_TILE_KINDS = {word_for(kind): kind for kind in KINDS if kind != Terrain.OPEN}

_Count = Annotated[Whole, Field(ge=-limits.FIGURES_IN_ARMY, le=limits.FIGURES_IN_ARMY)]
_Point = tuple[
    Annotated[float, Field(ge=-HALF_WIDTH, le=HALF_WIDTH)], Annotated[float, Field(ge=-HALF_DEPTH, le=HALF_DEPTH)]
]


class OrderEntry(Entry):
    kind: Annotated[Kind, one_of("order", Kind)]
    unit: _Count = NOBODY
    target: _Count = NOBODY
    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    distance: float = 0.0
    number: _Count = 0
    dice: list[int] = Field([])


class SaveEntry(Entry):
    format: str
    version: int
    players: tuple[Prose, Prose]
    turn: Annotated[Whole, Field(ge=0, le=limits.TURNS)]
    over: bool
    seed: Annotated[Whole, Field(ge=0, le=limits.SEED)]
    stream: Annotated[Whole, Field(ge=0, le=limits.SEED)]
    digest: Prose
    notes: tuple[list[Prose], list[Prose]]
    scenario: Any
    outlines: dict[str, Annotated[list[_Point], Field(min_length=CORNERS, max_length=CORNERS)]]
    opening_dice: list[int]
    orders: list[Any]


class Given(NamedTuple):
    order: Order
    dice: list[int]


@dataclass(frozen=True, slots=True, kw_only=True)
class Save:
    """What a file says. Nothing of it is verified until it is `resume`d."""

    path: Path
    scenario: Scenario
    players: tuple[str, str]  # only names: nothing is imported for them
    turn: int  # 0 before the first
    over: bool
    seed: int
    stream: int
    digest: str
    outlines: Mapping[Terrain, Outline]
    opening_dice: list[int]
    orders: tuple[Given, ...]

    def resume(self) -> Game:
        """The battle as it was left, with the same dice to come. Raises BadInput if it does not verify."""
        with located(f"{self.path} does not verify"):
            game = Game(self.scenario, self.seed, self.stream, self.outlines)
            if _dice(game.opening) != self.opening_dice:
                raise BadInput("the opening dice are not those that its seed gives.")
            for number, given in enumerate(self.orders, 1):
                with located(f"order {number} ({word_for(given.order.kind)}, in turn {game.battle.turn.number})"):
                    _give_again(game, given)
            if (digest(game.battle), game.battle.turn.number, game.over) != (self.digest, self.turn, self.over):
                raise BadInput("its orders do not lead to the position that was saved.")
        return game


def _give_again(game: Game, given: Given) -> None:
    try:
        entries = game.apply(given.order)
    except IllegalOrder as refusal:
        raise BadInput(f"it is refused. {refusal}") from None
    if _dice(entries) != given.dice:
        raise BadInput("it rolls other dice than those that were saved.")


def _dice(entries: Iterable[LogEntry]) -> list[int]:
    return [face for entry in entries for face in entry.dice]


def read_save(path: Path) -> Save:
    """Quick enough for a list of saves, because no order is carried out. A damaged file raises BadInput."""
    problems = Problems()
    entry = checked(SaveEntry, _read_table(path), problems, str(path))
    if entry is None:
        raise BadInput(*problems.found)
    if entry.outlines.keys() != _TILE_KINDS.keys():
        problems.add(f"{path}: outlines must be those of {', '.join(_TILE_KINDS)}.")
    orders = [checked(OrderEntry, table, problems, f"{path}, order {n}") for n, table in enumerate(entry.orders, 1)]
    with problems.at():
        scenario = scenario_from_dict(entry.scenario, f"{path}, scenario")
    problems.raise_any()
    first, second = (replace(army, notes=tuple(entry.notes[side])) for side, army in enumerate(scenario.armies))
    return Save(
        path=path,
        scenario=replace(scenario, armies=(first, second)),
        players=entry.players,
        turn=entry.turn,
        over=entry.over,
        seed=entry.seed,
        stream=entry.stream,
        digest=entry.digest,
        outlines={_TILE_KINDS[word]: tuple(points) for word, points in entry.outlines.items()},
        opening_dice=entry.opening_dice,
        orders=tuple(Given(Order(*(getattr(o, name) for name in Order._fields)), o.dice) for o in orders if o),
    )


def _read_table(path: Path) -> dict[str, Any]:
    text = read_text(path, MOST_BYTES)
    if not text.strip():
        raise BadInput(f"{path}: the save is damaged: the file is empty.")
    try:
        table = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: the save is damaged, or is not JSON: {error}.") from None
    if not isinstance(table, dict) or table.get("format") != FORMAT:
        raise BadInput(f"{path}: this is not a saved battle. Make one with --save, or on the board.")
    if table.get("version") != VERSION:
        version = quoted(table.get("version"))
        raise BadInput(f"{path}: this program reads saves of version {VERSION}, not {version}. Try a newer bookofwar.")
    return table


def write_save(game: Game, players: Sequence[str], path: Path) -> None:
    """At any point of a battle. If the write fails, the old file is left whole."""
    table = {
        "format": FORMAT,
        "version": VERSION,
        "players": list(players),
        "turn": game.battle.turn.number,
        "over": game.over,
        "seed": game.seed,
        "stream": game.stream,
        "digest": digest(game.battle),
        "notes": [army.notes for army in game.scenario.armies],
        "scenario": scenario_to_dict(game.scenario),
        "outlines": {word: game.outlines[kind] for word, kind in _TILE_KINDS.items()},
        "opening_dice": _dice(game.opening),
        "orders": [_order_to_dict(step.order, _dice(step.entries)) for step in game.history],
    }
    write_atomic(path, _laid_out(table) + "\n")


def _order_to_dict(order: Order, dice: list[int]) -> dict[str, Any]:
    """Each field takes its default's type, because a player may work in numpy's numbers."""
    table: dict[str, Any] = {"kind": word_for(Kind(order.kind))}
    for name, default in Order._field_defaults.items():
        if getattr(order, name) != default:
            table[name] = type(default)(getattr(order, name))
    return table | ({"dice": dice} if dice else {})


def _laid_out(value: Any, indent: str = "") -> str:
    """JSON with an order, a unit or an outline to a line. `json.dumps` would give a line to each die."""
    line, inner = json.dumps(value, ensure_ascii=False), indent + "  "
    if isinstance(value, dict) and len(line) > _ONE_LINE_LETTERS and "kind" not in value:
        parts = [f"{inner}{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(parts) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
    return line
