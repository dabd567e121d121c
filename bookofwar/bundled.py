"""Where the bundled armies and tiles are: inside the package when installed, beside it in a clone.

The user's own are kept in a folder that the system chooses.
"""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
_HOME = _PACKAGE if (_PACKAGE / "tiles").is_dir() else _PACKAGE.parent

ARMIES = _HOME / "armies"
TILES = _HOME / "tiles"


def user_folder() -> Path:
    return platformdirs.user_data_path("bookofwar", appauthor=False)


def users_own(kind: str) -> dict[str, Path]:
    """The `armies` or `scenarios` that were saved on the board, by name."""
    return {path.stem: path for path in sorted((user_folder() / kind).glob("*.toml"))}
