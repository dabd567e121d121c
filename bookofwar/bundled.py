"""Where the bundled armies and tiles are: inside the package when installed, beside it in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_HOME = _PACKAGE if (_PACKAGE / "tiles").is_dir() else _PACKAGE.parent

ARMIES = _HOME / "armies"
TILES = _HOME / "tiles"
