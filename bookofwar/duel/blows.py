"""Rolling an attack, taking its damage, and the morale check that follows."""

from bookofwar.duel.events import Blasted, CheckedMorale, Hurt, Means, Resisted, Seen, Struck
from bookofwar.duel.luck import successes, two_dice
from bookofwar.duel.state import Duel, Unit, tell
from bookofwar.rules.formation import casualties
from bookofwar.rules.hitting import IMPOSSIBLE, Attack, total_damage
from bookofwar.rules.magic import Energy, energy_damage, immune, saves
from bookofwar.rules.morale import checks_morale, nerve, roll_to_stand


def reveal(duel: Duel, unit: Unit) -> None:
    if unit.hidden:
        tell(duel, Seen(unit))
    unit.hidden = False


def hurt(duel: Duel, target: Unit, damage: int) -> None:
    lost, target.pool = casualties(target.troops, target.figures, target.pool + damage)
    target.figures -= lost
    target.files = min(target.files, target.figures)
    target.lost += lost
    tell(duel, Hurt(target, damage, lost, target.figures))


def strike(duel: Duel, unit: Unit, target: Unit, means: Means, attack: Attack) -> None:
    hits = successes(duel.luck, attack.dice, attack.needed)
    if attack.confirm < 6:
        hits = successes(duel.luck, hits, IMPOSSIBLE - attack.confirm)
    paralysed = successes(duel.luck, hits, attack.paralyse) if attack.paralyse < IMPOSSIBLE else 0
    if attack.dice and attack.needed < IMPOSSIBLE:
        duel.last_threat = duel.turn
    tell(duel, Struck(unit, means, attack, hits))
    hurt(duel, target, total_damage(attack, target.troops, hits, paralysed))


def blast(duel: Duel, unit: Unit, target: Unit, means: Means, energy: Energy, points: int, figures_hit: int) -> None:
    """An attack by energy, which may have missed and hit no figures."""
    tell(duel, Blasted(unit, means, figures_hit))
    harmless = immune(target.troops, energy)
    if not harmless:
        duel.last_threat = duel.turn
    if figures_hit:
        resists_on, saves_on = saves(target.troops, energy, points)
        if harmless or two_dice(duel.luck, 6) >= resists_on or two_dice(duel.luck, 6) >= saves_on:
            tell(duel, Resisted(target))
        else:
            hurt(duel, target, energy_damage(target.troops, figures_hit, points))


def check_morale(duel: Duel, unit: Unit, lost: int) -> None:
    """`lost` is 0 for a check against Fear."""
    if checks_morale(unit.troops):
        needed = roll_to_stand(nerve(duel.rules, unit.troops, unit.figures, lost, duel.weather, unit.led))
        roll = two_dice(duel.luck, 6)
        tell(duel, CheckedMorale(unit, lost == 0, roll, needed))
        if roll < needed:
            unit.figures = 0


def count_losses(duel: Duel, unit: Unit) -> None:
    if unit.lost and unit.figures:
        check_morale(duel, unit, unit.lost)
    unit.lost = 0
