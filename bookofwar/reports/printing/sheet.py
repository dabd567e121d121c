"""The rules on one page."""

from pathlib import Path

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, HRFlowable, Paragraph

from bookofwar.reports.printing import press
from bookofwar.reports.printing.paper import Paper
from bookofwar.reports.printing.sheet_text import Chart, Section, sections
from bookofwar.rules.ruleset import CLASSIC, Rules

_GUTTER = 16.0
_SIZE = 9.2
_IN_SECOND_COLUMN = 5  # sections


def print_sheet(path: Path, rules: Rules = CLASSIC, paper: Paper = Paper.A4) -> None:
    width, height = paper.points
    left, across, top = press.MARGIN, width - 2 * press.MARGIN, height - press.MARGIN
    column = (across - _GUTTER) / 2
    with press.document(path, f"Book of War: {rules.title}", paper.points) as canvas:
        press.write(canvas, "Book of War", (left, top - 20), column, 28, press.TITLE, press.RUBRIC)
        subtitle = f"The {rules.title} at a glance"
        press.write(canvas, subtitle, (left + column + _GUTTER, top - 20), column, 13, press.TITLE, press.FADED)
        parts = [_section(title, section, column) for title, section in sections(rules).items()]
        for k, group in enumerate((parts[:-_IN_SECOND_COLUMN], parts[-_IN_SECOND_COLUMN:])):
            flowing = [part for section in group for part in section]
            press.pour(
                canvas, flowing, left + k * (column + _GUTTER), press.MARGIN + 10, column, top - press.MARGIN - 42
            )
        key = f"{press.CREDIT} † marks our own ruling, where his public posts give none. Round every division down."
        press.write(canvas, key, (left, press.MARGIN), across, 7, colour=press.FADED)


def _section(title: str, section: Section, width: float) -> list[Flowable]:
    style = ParagraphStyle("", fontName=press.TITLE, fontSize=12, leading=15, textColor=press.RUBRIC, spaceBefore=5)
    parts: list[Flowable] = [
        Paragraph(title, style),
        HRFlowable("100%", 0.6, color=press.RULE, spaceBefore=0, spaceAfter=3),
    ]
    for part in section:
        if isinstance(part, Chart):
            widths = [share * width for share in part.shares]
            parts.append(press.grid(part.rows, widths, _SIZE - 0.4, left=range(len(widths))))
        else:
            parts.append(press.prose(part.text, _SIZE, part.lead))
    return parts
