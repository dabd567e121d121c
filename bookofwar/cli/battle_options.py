"""What `battle`, `replay` and `matchup` share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bookofwar.battle.setup.army import Army
from bookofwar.battle.setup.scenario import Scenario
from bookofwar.cli.options import JsonOption, print_json
from bookofwar.cli.outputs import check_writable
from bookofwar.errors import BadInput
from bookofwar.files.names import quoted
from bookofwar.reports.console import error_console, warn
from bookofwar.rules.ruleset import Combat
from bookofwar.rules.troops import is_character
from bookofwar.words import counted

if TYPE_CHECKING:
    from bookofwar.matchup.analysis import Analysis
    from bookofwar.matchup.fight import Fought


def path_option(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False, rich_help_panel="Files to write")


PlayersOption = Annotated[
    str,
    typer.Option(
        "--players",
        metavar="NAME,NAME",
        help="Each is rush, captain, general or module:Class; captain/hold gives a plan.",
    ),
]
DiceOption = Annotated[bool, typer.Option("--dice", help="Tell every move and roll, with its modifiers.")]
PictureOption = Annotated[Path | None, path_option("--picture", "FILE.png", "The field at the end.")]
ReportOption = Annotated[Path | None, path_option("--report", "FILE.md", "A Markdown report, with pictures beside it.")]
SurvivorsOption = Annotated[
    Path | None, path_option("--survivors", "FOLDER", "Each side's survivors, standing or fled, as an army file.")
]
WithoutFledOption = Annotated[
    bool,
    typer.Option("--without-fled", help="Leave those who fled out of the survivors.", rich_help_panel="Files to write"),
]


def chosen_players(text: str) -> tuple[str, str]:
    """One name plays both sides."""
    names = [name.strip() if ":" in name else name.strip().lower() for name in text.split(",")]
    if len(names) > 2 or not all(names):
        raise BadInput(f"--players takes one name or two, such as captain,rush, not {quoted(text)}.")
    if "human" in names:
        raise BadInput("--players: these battles are between computer players. `bookofwar play` opens the board.")
    return names[0], names[-1]


def _has_characters(army: Army) -> bool:
    return any(is_character(each.troops) for each in army.companies)


def warn_if_small(scenario: Scenario) -> None:
    from bookofwar.dnd.scale import small_fight_warning

    troops = all(any(not each.troops.solo for each in army.companies) for army in scenario.armies)
    game_dice = scenario.rules.combat != Combat.DND and (troops or not any(map(_has_characters, scenario.armies)))
    if game_dice and (warning := small_fight_warning(scenario.armies)):
        warn(warning)


def wrote(what: str, path: Path) -> None:
    error_console.print(f"Wrote {path}: {what}.", soft_wrap=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class Telling:
    """What to print and to write about one battle."""

    dice: DiceOption = False
    picture: PictureOption = None
    report: ReportOption = None
    survivors: SurvivorsOption = None
    without_fled: WithoutFledOption = False
    as_json: JsonOption = False

    def check(self, save: Path | None = None) -> None:
        if self.report and self.report.suffix.lower() not in (".md", ".markdown"):
            raise BadInput(f"{self.report}: the report's name must end in .md.")
        if self.picture:
            from bookofwar.board.picture import check_picture_path

            check_picture_path(self.picture)
        if self.without_fled and not self.survivors:
            raise BadInput("--without-fled needs --survivors FOLDER.")
        check_writable(save, self.report, *self._pictures(), self.survivors and self.survivors / "survivors.toml")

    def tell(self, fought: "Fought", analysis: "Analysis | None" = None) -> None:
        from bookofwar.reports.analysis import analysis_json, print_analysis
        from bookofwar.reports.battle import battle_json, print_battle

        facts = battle_json(fought) | (analysis_json(analysis) if analysis else {})
        try:
            if not self.as_json:
                print_battle(fought, dice=self.dice)
                if analysis:
                    print_analysis(analysis)
        finally:  # a reader that leaves early, as `head` does, must not cost the files
            self._draw(fought, analysis)
            if self.survivors:
                facts["survivors"] = self._write_survivors(fought, self.survivors)
        if self.as_json:
            print_json(facts)

    def _pictures(self) -> tuple[Path | None, Path | None]:
        """Of the start and the end."""
        if self.report is None:
            return None, self.picture
        start, end = (self.report.with_name(f"{self.report.stem}-{when}.png") for when in ("start", "end"))
        return start, self.picture or end

    def _draw(self, fought: "Fought", analysis: "Analysis | None") -> None:
        start, end = self._pictures()
        if end is None:
            return
        from bookofwar.battle.narration import army_names
        from bookofwar.board.picture import save_picture
        from bookofwar.reports.analysis import lessons
        from bookofwar.reports.battle_markdown import write_report

        names = army_names(fought.game.scenario)
        save_picture(fought.in_sight(fought.game.battle), end, names, fought.game.scenario)
        wrote("the field at the end", end)
        if self.report and start:
            save_picture(fought.in_sight(fought.deployed()), start, names, fought.game.scenario)
            wrote("the field at the start", start)
            pictures = {"The armies deployed": start, "The end": end}
            if analysis:
                from bookofwar.reports.analysis_plot import plot_analysis

                pictures["The chances"] = self.report.with_name(f"{self.report.stem}-chances.png")
                plot_analysis(analysis, names, pictures["The chances"])
                wrote("the chances", pictures["The chances"])
            write_report(fought, self.report, pictures, dice=self.dice, lessons=lessons(analysis) if analysis else ())
            wrote("the report", self.report)

    def _write_survivors(self, fought: "Fought", folder: Path) -> list[str | None]:
        from bookofwar.battle.narration import army_names
        from bookofwar.matchup.campaign import survivors, write_survivors

        fled = not self.without_fled
        paths = write_survivors(fought, folder, fled=fled)
        for side, (name, path) in enumerate(zip(army_names(fought.game.scenario), paths, strict=True)):
            if path:
                heads = counted(survivors(fought, side, fled=fled).creatures, "creature")
                wrote(f"{heads}, {'standing or fled' if fled else 'standing'}", path)
            else:
                warn(f"Nobody is left of {name}, so it has no army file.")
        return [str(path) if path else None for path in paths]
