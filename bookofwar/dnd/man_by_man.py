"""A unit's blows and shots in one round of D&D, creature by creature. These functions also compile.

`men` has a row for each creature: its hit points now, and when unhurt. The living come first, and the front rank
first of them.
"""

from bookofwar.compiling.records import Ints2D
from bookofwar.dnd.fight_state import Fight, Side
from bookofwar.dnd.man_to_man import MEN_IN_FRONT, hit_points, rerolled_faces
from bookofwar.rules.dice import below, roll
from bookofwar.rules.hitting import IMPOSSIBLE

NOW, UNHURT = 0, 1
REGENERATED_IN_A_ROUND = 3  # hit points, as a troll's


def enlist(fight: Fight, side: Side, men: Ints2D) -> None:
    for man in range(side.left):
        men[man, NOW] = men[man, UNHURT] = hit_points(fight.dice, side.hit_dice)


def wound(side: Side, men: Ints2D, man: int, damage: int) -> None:
    """Excess damage is lost, and the rearmost man steps into a dead one's place."""
    men[man, NOW] -= damage
    if men[man, NOW] <= 0:
        side.left -= 1
        side.lost += 1
        men[man, NOW], men[man, UNHURT] = men[side.left, NOW], men[side.left, UNHURT]


def strike_blows(fight: Fight, side: Side, enemy: Side, enemies: Ints2D, figures: int, pike_strike: bool) -> None:
    """The front men of `figures` strike the men opposite. Small men double up on large ones.

    A solo strikes for a whole front of five, and one figure's front can reach it.
    """
    dice, blows = fight.dice, side.blows
    strikers = MEN_IN_FRONT * figures if side.troops.solo else min(MEN_IN_FRONT * figures, side.left)
    places = figures if enemy.troops.solo else min(max(strikers * side.troops.width // enemy.troops.width, 1), strikers)
    for blow in range(strikers * blows.count):
        if enemy.left and roll(dice, 1, 20) >= blows.needed:
            man = blow % min(places, enemy.left)
            damage = (roll(dice, blows.damage_dice, 6) + blows.damage_bonus) * (2 if pike_strike else 1)
            if blows.paralyse < IMPOSSIBLE and roll(dice, 1, 6) >= blows.paralyse:
                damage = enemies[man, NOW]
            wound(enemy, enemies, man, damage)


def loose_arrows(fight: Fight, side: Side, enemy: Side, enemies: Ints2D) -> None:
    """Every creature shoots, and a hit falls on any of the enemy alike. Slow weapons start loaded."""
    dice, arrows = fight.dice, side.arrows
    band = 0
    while fight.distance > arrows.ends[band]:
        band += 1
    faces = int(arrows.faces[band])
    deciding = 20 - rerolled_faces(faces, enemy.left if fight.group_shots else 1)
    shots = (arrows.rate + 1 - side.shooting_rounds % 2) // 2
    side.shooting_rounds += 1
    for _ in range(side.left * shots):
        if enemy.left and below(dice, deciding) < faces:
            wound(enemy, enemies, below(dice, enemy.left), roll(dice, arrows.damage_dice, 6))


def regenerate(side: Side, men: Ints2D) -> None:
    if side.troops.regeneration:
        for man in range(side.left):
            men[man, NOW] = min(men[man, NOW] + REGENERATED_IN_A_ROUND, men[man, UNHURT])
