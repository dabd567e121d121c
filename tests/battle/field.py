"""Small set-piece battles for tests."""

import dataclasses
from contextlib import contextmanager
from unittest import mock

from bookofwar.battle import orders
from bookofwar.battle.game import Game
from bookofwar.battle.setup.army import Army, Company, Position
from bookofwar.battle.setup.scenario import Scenario, TilePlace
from bookofwar.files.roster import load_roster
from bookofwar.rules import dice
from bookofwar.rules.formation import default_files
from bookofwar.rules.ruleset import CLASSIC, Weather
from bookofwar.rules.terrain import Terrain
from bookofwar.rules.troops import creatures_per_figure

ROSTER = load_roster()


def troops(name, /, **changes):
    return dataclasses.replace(ROSTER.find(name), **changes)


def company(kind, figures=10, x=18, y=10, facing=0, files=None, leader=None):
    """`kind` and `leader` are names or types."""
    kind, leader = (troops(each) if isinstance(each, str) else each for each in (kind, leader))
    return Company(
        troops=kind,
        figures=figures,
        creatures=figures * creatures_per_figure(kind),
        files=files or default_files(figures),
        name=kind.name,
        leader=leader,
        position=Position(x=x, y=y, facing=facing),
    )


def foe(kind, figures=10, x=18, y=16, facing=180, **more):
    return company(kind, figures, x, y, facing, **more)


def tile(kind, x, y, angle=0):
    return TilePlace(kind=kind, x=x, y=y, angle=angle)


def staged(first, second, *, weather=Weather.CLOUDY, rules=CLASSIC, tiles=(), ground=Terrain.OPEN, **more):
    armies = tuple(
        Army(name=name, companies=tuple(side) if isinstance(side, list) else (side,))
        for name, side in (("Blue", first), ("Red", second))
    )
    return Scenario(
        armies=armies, rules=rules, table=(36, 36), weather=weather, tiles=tiles, ground=ground, first=0, **more
    )


def field(first, second, *, seed=1, **setting):
    """A game at the start of the first side's first turn. Units are numbered in the order given, leaders next."""
    game = Game(staged(first, second, **setting), seed)
    end_turns(game, 2)
    return game


def end_turns(game, count=1):
    return [entry for _ in range(count) for entry in game.apply(orders.end_turn())]


def events(entries, kind):
    return [entry.event for entry in entries if isinstance(entry.event, kind)]


def only(entries, kind):
    (event,) = events(entries, kind)
    return event


@contextmanager
def loaded_dice(*faces):
    """The dice show these faces in turn, and then the last one for ever."""
    queue = list(faces)
    with mock.patch.object(dice, "below", lambda _, sides: min(queue.pop(0) if queue[1:] else queue[0], sides) - 1):
        yield
