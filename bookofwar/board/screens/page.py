"""What the screens before a battle have in common."""

from pygame import FRect

from bookofwar.board.kit import theme
from bookofwar.board.kit.layout import centred, cut_bottom, cut_left, cut_top, inset
from bookofwar.board.kit.ui import Ui
from bookofwar.board.kit.widgets import button
from bookofwar.board.kit.window import Screen, Window
from bookofwar.board.library import Library

_WIDEST = 1400


class Page(Screen):
    def __init__(self, window: Window, library: Library) -> None:
        super().__init__(window)
        self.library = library

    def frame(self, ui: Ui, title: str, line: str = "") -> tuple[FRect, FRect]:
        """Returns the page's body, and the room for buttons beside Back."""
        ui.surface.fill(theme.BACKDROP)
        body = inset(centred(ui.area, min(ui.area.w, _WIDEST), ui.area.h), 28, 18)
        top = cut_top(body, 46, 10)
        cut_left(top, ui.text(title, top, theme.TITLE, theme.BRIGHT_GOLD), 18)
        ui.text(line, top.move(0, 5), colour=theme.MUTED)
        foot = cut_bottom(body, 40, 14)
        button(ui, cut_left(foot, 120, 12), "Back", self.back, key="Esc", icon="previous")
        return body, foot

    def back(self) -> None:
        self.close()
