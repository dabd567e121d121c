"""Checks on the files to write, made before a long run so that a slip costs no time and changes no file."""

import os
from pathlib import Path

from bookofwar.errors import BadInput


def check_writable(*files: Path | None) -> None:
    paths = [path for path in files if path is not None]
    places = [os.path.realpath(path) for path in paths]
    for path, place in zip(paths, places, strict=True):
        folder = next(parent for parent in (*Path(place).parents, Path(place)) if os.path.lexists(parent))
        if places.count(place) > 1:
            raise BadInput(f"{path}: one file is named for two things.")
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises if the name is too long)
            raise BadInput(f"{path}: this is a folder. Give a file's name.")
        if not folder.is_dir():
            raise BadInput(f"{path}: cannot write it: {folder} is not a folder.")
        if not os.access(place if os.path.lexists(place) else folder, os.W_OK):
            raise BadInput(f"{path}: cannot write it: Permission denied.")


def check_plot(path: Path | None) -> None:
    if path:
        from bookofwar.reports.plotting import plot_format

        plot_format(path)
        check_writable(path)
