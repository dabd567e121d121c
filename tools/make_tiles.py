"""Makes tiles/: the outlines that the rules use."""

import json
from pathlib import Path

from tile_outlines import outlines

SEED = 1974
FOLDER = Path(__file__).resolve().parent.parent / "tiles"


def main() -> None:
    shapes = outlines(SEED)
    lines = [f'  "{name}": {json.dumps(points.tolist())}' for name, points in shapes.items()]
    (FOLDER / "outlines.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
