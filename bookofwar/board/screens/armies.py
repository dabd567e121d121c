"""Choosing an army from the library."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from pygame import FRect

from bookofwar.battle.setup.army import Army, Company
from bookofwar.board.cards import army_size, draw_company
from bookofwar.board.kit import theme
from bookofwar.board.kit.dialogs import Dialog, Question
from bookofwar.board.kit.layout import columns, cut_top
from bookofwar.board.kit.ui import Ui
from bookofwar.board.kit.widgets import Scroll, row
from bookofwar.board.kit.window import Window
from bookofwar.board.library import Filed, Library
from bookofwar.rules.ruleset import Rules
from bookofwar.words import counted

T = TypeVar("T", Army, Rules)


def company_line(company: Company) -> str:
    kind = [] if company.name == company.troops.name else [company.troops.name]
    size = "solo" if company.troops.solo and company.figures == 1 else counted(company.figures, "figure")
    return " · ".join([*kind, size, *([f"led by {company.leader.name}"] if company.leader else [])])


def draw_army_list(ui: Ui, room: FRect, army: Army, side: int, scroll: Scroll) -> None:
    for index, place in scroll.rows(ui, room, len(army.companies), 38):
        company = army.companies[index]
        draw_company(ui, place, company.troops, side, company.name, company_line(company))


def draw_filed(ui: Ui, place: FRect, entry: Filed[T], line: Callable[[T], str], choose: Callable[[], object]) -> None:
    """A row for a file of the library: its name, and a line about it."""
    name = entry.value.name if entry.value else entry.path.name
    inner = row(ui, place, name, choose)
    ui.text(name, cut_top(inner, 21), theme.STRONG)
    if entry.value:
        ui.text(line(entry.value), inner, theme.SMALL, theme.MUTED)
    else:
        ui.text("This file cannot be read. Click to see why.", inner, theme.SMALL, theme.BAD)


class ArmyPicker(Dialog):
    def __init__(self, window: Window, library: Library, side: int, pick: Callable[[Army], object]) -> None:
        super().__init__(window)
        self.armies, self.side, self.pick = library.armies(), side, pick
        self.shown: Army | None = None
        self.scroll, self.units = Scroll(), Scroll()

    def draw(self, ui: Ui) -> None:
        room = self.frame(ui, "Choose an army", 760, 540)
        self.answers(ui, room, {"Cancel": None}, default=False)
        names, units = columns(room, 2, 28)
        for index, place in self.scroll.rows(ui, names, len(self.armies), 48):
            entry = self.armies[index]
            draw_filed(ui, place, entry, army_size, partial(self._choose, entry))
            if place.clip(names).collidepoint(ui.mouse):
                self.shown = entry.value
        if self.shown:
            ui.text(self.shown.name, cut_top(units, 26, 8), theme.LARGE)
            draw_army_list(ui, units, self.shown, self.side, self.units)
        else:
            ui.text("Point at an army to see its units.", units, colour=theme.FAINT, align="centre")

    def _choose(self, entry: Filed[Army]) -> None:
        if entry.value:
            self.answer(partial(self.pick, entry.value))
        else:
            self.window.open(Question(self.window, "This army cannot be read", entry.problem))
