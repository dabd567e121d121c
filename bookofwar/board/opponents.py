"""Computer players, kept off the window's thread."""

import atexit
import functools
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

from bookofwar.battle.orders import Order
from bookofwar.battle.state import Battle, Phase
from bookofwar.errors import BadInput
from bookofwar.files.names import name_key, pick, quoted
from bookofwar.players.registry import BUILT_IN, player_named

T = TypeVar("T")

HUMAN = "human"
STRONGEST = "general"
STAND_IN = "captain"
TITLES = {HUMAN: "Human", "rush": "Easy", STAND_IN: "Fair", STRONGEST: "Hard"}
_IMPORTED_FROM = Path(__file__).parents[2]
_PATIENCE = 8.0  # seconds: ample to load the compiled kernel, and far too few to compile it


def players_named(text: str) -> tuple[str, str]:
    """From `human,computer` and the like. `hot-seat` is two humans."""
    names = [HUMAN, HUMAN] if name_key(text) == name_key("hot-seat") else [name.strip() for name in text.split(",")]
    if len(names) != 2:
        raise BadInput(f"--players takes two names, such as human,computer, not {quoted(text)}.")
    known = {HUMAN: HUMAN, "computer": STRONGEST} | {name: name for name in BUILT_IN}
    first, second = (name if ":" in name else pick("player", name, known) for name in names)
    return first, second


def in_background(work: Callable[[], T]) -> "Future[T]":
    """On a daemon thread, so that closing the window never waits for it."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class WarmUp:
    """Compiles the strongest player in a process of its own, because compiling on a thread would stall the window."""

    def __init__(self) -> None:
        command = [sys.executable, "-c", "from bookofwar.players.simulation import warm_up; warm_up()"]
        self._process = subprocess.Popen(
            command, cwd=_IMPORTED_FROM, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        self._deadline = time.monotonic() + _PATIENCE
        atexit.register(self._process.kill)

    @property
    def slow(self) -> bool:
        return self._process.poll() is None and time.monotonic() > self._deadline

    def wait(self) -> bool:
        """Returns whether it has succeeded, as soon as it is done or has proved slow."""
        try:
            return self._process.wait(max(0.0, self._deadline - time.monotonic())) == 0
        except subprocess.TimeoutExpired:
            return False


@functools.cache
def warm_up() -> WarmUp:
    return WarmUp()


class Opponent:
    """Until the strongest player is compiled, the next best gives its orders. They change between turns."""

    def __init__(self, name: str) -> None:
        self._warm_up = warm_up() if name == STRONGEST else None
        self._player = player_named(STAND_IN if self._warm_up else name)

    @property
    def excuse(self) -> str | None:
        if (compiling := self._warm_up) and compiling.slow:
            return "The computer's best player is being compiled, once; a simpler one stands in."
        return None

    def decide(self, view: Battle) -> "Future[Order]":
        return in_background(lambda: self._decide(view))

    def _decide(self, view: Battle) -> Order:
        if self._warm_up and view.turn.phase == Phase.WEATHER and not view.turn.shifted and self._warm_up.wait():
            self._player, self._warm_up = player_named(STRONGEST), None
        return self._player.decide(view)
