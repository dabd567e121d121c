"""Steps 2 and 3 of a turn: shoot, or else close and fight. The tactics are fixed, even where they are foolish."""

from bookofwar.duel.blows import blast, check_morale, count_losses, reveal, strike
from bookofwar.duel.events import Means, Moved, Spread
from bookofwar.duel.luck import below
from bookofwar.duel.state import Duel, Unit, tell
from bookofwar.rules import melee
from bookofwar.rules.formation import files_to_wrap, perimeter, ranks
from bookofwar.rules.magic import breath_of, figures_breathed_on
from bookofwar.rules.missiles import range_band, shot_attack

FLANK_PERCENT = 30


def reach_at(unit: Unit, enemy: Unit) -> int:
    return 0 if enemy.hidden else unit.reach


def speed_now(duel: Duel, unit: Unit) -> int:
    """A teleporter creeps until it can jump, and asking then uses the jump up."""
    if not unit.can_teleport:
        return unit.speed
    if duel.distance >= unit.troops.teleport:
        return 1
    unit.can_teleport = False
    return duel.distance


def advance(duel: Duel, unit: Unit, enemy: Unit, inches: int) -> None:
    duel.distance -= inches
    tell(duel, Moved(unit, inches, duel.distance))
    if unit.hidden and duel.distance <= enemy.detection:
        reveal(duel, unit)
    if enemy.hidden and duel.distance <= unit.detection:
        reveal(duel, enemy)


def volley(duel: Duel, unit: Unit, enemy: Unit, halved: bool) -> None:
    band = range_band(duel.rules, unit.troops, duel.distance)
    attack = shot_attack(duel.rules, unit.troops, enemy.troops, unit.figures, band, duel.weather, halved)
    reveal(duel, unit)
    strike(duel, unit, enemy, Means.SHOT, attack)


def shoot(duel: Duel, unit: Unit, enemy: Unit) -> int:
    """Come within reach, and no closer, to shoot. Returns the inches advanced."""
    outranged = unit.reach < reach_at(enemy, unit)
    moved = speed = 0
    if duel.distance > unit.reach:
        speed = speed_now(duel, unit)
        moved = min(duel.distance - unit.reach, speed if outranged else max(1, speed // 2))
        advance(duel, unit, enemy, moved)
    if duel.distance <= unit.reach and moved <= speed // 2:
        volley(duel, unit, enemy, moved > 0)
        if moved and unit.troops.split_move and not outranged:
            duel.distance += speed // 4
            tell(duel, Moved(unit, -(speed // 4), duel.distance))
    return moved


def figures_fighting(duel: Duel, unit: Unit, enemy: Unit) -> int:
    exposed = melee.exposed_length(enemy.troops, enemy.figures, enemy.files, duel.first_contact)
    return melee.figures_fighting(unit.troops, unit.files, enemy.troops, enemy.figures, exposed)


def hack(duel: Duel, unit: Unit, enemy: Unit, pikes: bool) -> None:
    """One melee attack, or the first strike of pikes."""
    rear = melee.strikes_as_rear(unit.troops, duel.first_contact and not pikes)
    fighting = figures_fighting(duel, unit, enemy)
    attack = melee.melee_attack(duel.rules, unit.troops, enemy.troops, fighting, duel.ground, duel.weather, rear, pikes)
    strike(duel, unit, enemy, Means.PIKES if pikes else Means.MELEE, attack)


def meet_pikes(duel: Duel, unit: Unit, enemy: Unit) -> None:
    if not melee.strikes_as_rear(unit.troops, True) and below(duel.luck, 100) >= FLANK_PERCENT:
        hack(duel, enemy, unit, True)
        count_losses(duel, unit)


def frighten(duel: Duel, unit: Unit, enemy: Unit) -> None:
    unit.can_frighten = False
    check_morale(duel, enemy, 0)


def breathe(duel: Duel, unit: Unit, enemy: Unit) -> None:
    unit.breaths -= 1
    energy, points = breath_of(unit.troops)
    figures_hit = figures_breathed_on(figures_fighting(duel, unit, enemy), enemy.troops, enemy.figures, enemy.files)
    blast(duel, unit, enemy, Means.BREATH, energy, points, figures_hit)


def whirl(duel: Duel, unit: Unit, enemy: Unit) -> None:
    """Each figure passes through one figure in each of the enemy's ranks (ours)."""
    in_path = min(enemy.figures, unit.figures * ranks(enemy.figures, enemy.files))
    strike(duel, unit, enemy, Means.WHIRLWIND, melee.whirlwind_attack(in_path))


def fight(duel: Duel, unit: Unit, enemy: Unit, steady: bool) -> None:
    """All that it does in contact, until the enemy is gone. It is `steady` if it moved at most half its speed."""
    if unit.can_frighten:
        frighten(duel, unit, enemy)
    if unit.breaths and enemy.figures:
        breathe(duel, unit, enemy)
    if enemy.figures:
        if melee.whirls_through(unit.troops, enemy.troops):
            whirl(duel, unit, enemy)
        else:
            hack(duel, unit, enemy, False)
    if unit.troops.melee_shot and unit.reach and steady and enemy.figures:
        volley(duel, unit, enemy, True)


def close_and_fight(duel: Duel, unit: Unit, enemy: Unit) -> int:
    """Returns the inches advanced."""
    moved = speed = 0
    if duel.distance:
        speed = speed_now(duel, unit)
        moved = min(speed, duel.distance)
        advance(duel, unit, enemy, moved)
        if duel.distance:
            return moved
        if melee.pikes_ready(duel.rules, enemy.troops, duel.ground, duel.weather):
            meet_pikes(duel, unit, enemy)
            if not unit.figures:
                return moved
    else:
        around = perimeter(enemy.troops, enemy.figures, enemy.files)
        files = files_to_wrap(duel.rules, unit.troops, unit.figures, unit.files, around)
        if files != unit.files:
            tell(duel, Spread(unit, files))
        unit.files = files
    fight(duel, unit, enemy, moved <= speed // 2)
    return moved
