from bookofwar.cli.options import JsonOption
from bookofwar.cli.printing_options import OutArgument, PaperOption, report_pdf
from bookofwar.reports.printing.paper import Paper


def command(out: OutArgument, paper: PaperOption = Paper.A4, as_json: JsonOption = False) -> None:
    """Print the seven terrain tiles at true scale, 1 inch to 20 feet.

    Example: bookofwar tiles tiles.pdf --paper letter
    """
    from bookofwar.reports.printing.tiles import print_tiles

    report_pdf(out, paper, print_tiles(out, paper), as_json, "Print at 100%, and check the scale bar with a ruler.")
