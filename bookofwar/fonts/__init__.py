"""The bundled typefaces, for the board and for print. They cover Latin, Greek and Cyrillic."""

import bisect
import re
from collections.abc import Callable
from pathlib import Path

_FOLDER = Path(__file__).parent
TEXT = _FOLDER / "Lato-Regular.ttf"
BOLD = _FOLDER / "Lato-Bold.ttf"
TITLE = _FOLDER / "Vollkorn-Bold.ttf"

# Chinese, Japanese and Korean, whose fonts are too large to bundle.
EAST_ASIAN = re.compile("([\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef]+)")
# Systems' fonts for them. A PDF can embed the first kind, whose outlines are TrueType.
EAST_ASIAN_TRUETYPE = ("Microsoft YaHei", "Arial Unicode MS", "WenQuanYi Micro Hei", "Droid Sans Fallback")
EAST_ASIAN_FAMILIES = ("Noto Sans CJK SC", "PingFang SC", *EAST_ASIAN_TRUETYPE)


def fitted(text: str, measure: Callable[[str], float], width: float) -> str:
    """The text on one line, cut short with an ellipsis if it measures more than `width`."""
    text = " ".join(text.split())
    if measure(text) <= width:
        return text
    too_long = bisect.bisect(range(len(text)), width, key=lambda length: measure(text[:length] + "…"))
    return text[: max(too_long - 1, 0)].rstrip() + "…"
