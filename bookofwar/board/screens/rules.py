"""Choosing a rules file from the library."""

from collections.abc import Callable
from functools import partial

from bookofwar.board.kit import theme
from bookofwar.board.kit.dialogs import Dialog, Question
from bookofwar.board.kit.layout import cut_bottom
from bookofwar.board.kit.ui import Ui
from bookofwar.board.kit.widgets import Scroll
from bookofwar.board.kit.window import Window
from bookofwar.board.library import Filed, Library
from bookofwar.board.screens.armies import draw_filed
from bookofwar.reports.house_rules import summary_of
from bookofwar.rules.ruleset import Rules


class RulesPicker(Dialog):
    def __init__(self, window: Window, library: Library, pick: Callable[[Rules], object]) -> None:
        super().__init__(window)
        self.found, self.folder, self.pick, self.scroll = library.rules(), library.folder / "rules", pick, Scroll()

    def draw(self, ui: Ui) -> None:
        room = self.frame(ui, "House rules", 680, 440)
        self.answers(ui, room, {"Cancel": None}, default=False)
        advice = f"Rules files go in {self.folder}. You can also drop one on the Custom battle screen."
        ui.paragraph(advice, cut_bottom(room, 54, 8), theme.SMALL, theme.MUTED)
        if not self.found:
            example = 'A rules file is a few lines of text, such as "flank_bonus = 1", with a name that ends in .toml.'
            ui.paragraph(f"There are none yet. {example}", room)
        for index, place in self.scroll.rows(ui, room, len(self.found), 48):
            entry = self.found[index]
            draw_filed(ui, place, entry, summary_of, partial(self._choose, entry))

    def _choose(self, entry: Filed[Rules]) -> None:
        if entry.value:
            self.answer(partial(self.pick, entry.value))
        else:
            self.window.open(Question(self.window, "These rules cannot be read", entry.problem))
