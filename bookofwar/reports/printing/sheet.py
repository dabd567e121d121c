"""The rules on one sheet."""

from pathlib import Path

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, HRFlowable, Paragraph

from bookofwar.reports.printing import press
from bookofwar.reports.printing.paper import Paper
from bookofwar.reports.printing.sheet_field import field_sections
from bookofwar.reports.printing.sheet_text import Chart, Section, sections
from bookofwar.rules.ruleset import CLASSIC, Rules

_GUTTER = 16.0
_SIZE = 9.2
_IN_SECOND_COLUMN = 5  # sections


def print_sheet(path: Path, rules: Rules = CLASSIC, paper: Paper = Paper.A4, *, field: bool = False) -> None:
    """`field` adds a second page, for scenarios with features, objectives or fortifications."""
    with press.document(path, f"Book of War: {rules.title}", paper.points) as canvas:
        _page(canvas, paper, f"The {rules.title} at a glance", sections(rules), _IN_SECOND_COLUMN)
        if field:
            canvas.showPage()
            _page(canvas, paper, "Battlefields and strongholds: all our own rulings", field_sections(rules), 3)


def _page(canvas: Canvas, paper: Paper, subtitle: str, content: dict[str, Section], second: int) -> None:
    """The last `second` sections go in the second column."""
    width, height = paper.points
    left, across, top = press.MARGIN, width - 2 * press.MARGIN, height - press.MARGIN
    column = (across - _GUTTER) / 2
    press.write(canvas, "Book of War", (left, top - 20), column, 28, press.TITLE, press.RUBRIC)
    press.write(canvas, subtitle, (left + column + _GUTTER, top - 20), column, 13, press.TITLE, press.FADED)
    parts = [_section(title, section, column) for title, section in content.items()]
    for k, group in enumerate((parts[:-second], parts[-second:])):
        flowing = [part for section in group for part in section]
        press.pour(canvas, flowing, left + k * (column + _GUTTER), press.MARGIN + 10, column, top - press.MARGIN - 42)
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
