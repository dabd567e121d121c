"""Opening and saving the draft, and printing its map."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bookofwar import bundled
from bookofwar.board.editor.draft import Draft
from bookofwar.board.editor.pickers import FilePicker
from bookofwar.board.kit.dialogs import Naming, Question, reporting, write_file
from bookofwar.board.kit.ui import Action
from bookofwar.board.kit.window import Window
from bookofwar.board.library import Library
from bookofwar.errors import BadInput
from bookofwar.files.scenario_writing import not_kept, opening_comments, write_scenario
from bookofwar.files.text import is_file, read_text, safe_file_name
from bookofwar.reports.printing.paper import Paper


def rescued(library: Library) -> Path:
    """Where unsaved work goes if the window is closed on it."""
    return library.folder / "unsaved-scenario.toml"


class Filing:
    def __init__(self, window: Window, library: Library, draft: Draft, path: Path | None) -> None:
        """A bundled scenario is never written over."""
        self.window, self.library, self.draft = window, library, draft
        self.path = None if path and path.resolve().is_relative_to(bundled.ARMIES.resolve()) else path
        self.news = ""
        self._folder = library.folder / "scenarios"

    def choose(self, then: Callable[[Path], object]) -> None:
        places = {"My scenarios": self._folder, "Bundled": bundled.ARMIES / "scenarios"}
        self.window.open(FilePicker(self.window, "Open a scenario", (".toml",), places, then))

    def if_saved(self, action: Action) -> None:
        def discard() -> None:
            self.draft.kept = self.draft.scenario
            action()

        if self.draft.unsaved:
            answers = {"Save": partial(self.save, action), "Keep editing": None, "Discard changes": discard}
            self.window.open(Question(self.window, "Not saved", "The scenario has unsaved changes.", answers))
        else:
            action()

    def save(self, then: Action | None = None) -> None:
        if not (path := self.path):
            self.save_as(then)
            return
        with reporting(self.window, "Not saved"):
            text = read_text(path) if is_file(path) else ""
            heading = opening_comments(text)
            write = partial(self._write, path, heading, then)
            if lost := not_kept(text, self.draft.kept):
                words = "\n".join([f"Saving over {path} would lose:", *(f"• {each}" for each in lost)])
                answers = {"Save a copy": partial(self.save_as, then), "Save anyway": write, "Cancel": None}
                self.window.open(Question(self.window, "Keep the old file?", words, answers))
            else:
                write()

    def save_as(self, then: Action | None = None) -> None:
        def accept(name: str) -> None:
            path = self._path_for(name, ".toml")
            write_file(self.window, path, partial(self._write, path, "", then), ours=False)

        note = f"It goes in {self._folder}, and is listed under Scenarios. Or give a whole path that ends in .toml."
        self.window.open(
            Naming(self.window, "Save the scenario", self.draft.scenario.name or "My battle", note, accept)
        )

    def _path_for(self, name: str, *suffixes: str) -> Path:
        typed = Path(name.strip(' "'))
        if typed.suffix.lower() not in suffixes:
            return self._folder / f"{safe_file_name(name)}{suffixes[0]}"
        with suppress(RuntimeError):
            typed = typed.expanduser()
        return self._folder / typed

    def _write(self, path: Path, heading: str, then: Action | None) -> None:
        with reporting(self.window, "Not saved"):
            write_scenario(self.draft.scenario, path, heading=heading)
            self.draft.kept, self.path, self.news = self.draft.scenario, path, f"Saved as {path}"
            if then:
                then()

    def print_map(self) -> None:
        def accept(name: str) -> None:
            path = self._path_for(name, ".pdf", ".png")
            write_file(self.window, path, partial(write, path), ours=False)

        def write(path: Path) -> None:
            from bookofwar.board.maps import save_map  # reportlab is slow to load

            save_map(self.draft.scenario, self.draft.final_verdict().battle, path, Paper.A4)
            self.news = f"The map is in {path}"

        note = f"With a grid in inches. It goes in {self._folder}, or give a whole path. End it in .png for a picture."
        name = f"{safe_file_name(self.draft.scenario.name or 'map')}.pdf"
        self.window.open(Naming(self.window, "Print the map", name, note, accept))

    def rescue(self) -> None:
        if self.draft.unsaved:
            with suppress(BadInput):  # the window is gone, and there is nobody to tell
                write_scenario(self.draft.scenario, rescued(self.library))
