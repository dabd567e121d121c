"""The exact odds of an attack before it is ordered, from the functions that will roll it. Give these a side's view."""

from typing import NamedTuple

from bookofwar.battle import turns
from bookofwar.battle.attacks import casting, melee, shooting
from bookofwar.battle.orders import Kind, Order
from bookofwar.battle.state import NOBODY, Battle, Unit, body_of, is_enemy, standing
from bookofwar.battle.view import copy_of
from bookofwar.rules import magic
from bookofwar.rules.hitting import Attack
from bookofwar.rules.morale import chance_below, checks_morale, nerve, roll_to_stand
from bookofwar.rules.odds import Odds, binomial, damage_odds, loss_odds


class Forecast(NamedTuple):
    """One throw, against the target as it stands now."""

    label: str
    unit: int
    target: int
    attack: Attack | None  # for weapons
    odds: Odds


def after(view: Battle, *orders: Order) -> Battle:
    """A copy in which these legal moves have been made. Hidden enemies have no part in it."""
    battle = copy_of(view)
    lurkers = [unit for unit in battle.units if unit.hidden and unit.side != battle.turn.side and standing(unit)]
    for unit in lurkers:
        unit.centre_x = unit.centre_y = unit.x = unit.y = -1e6
    for order in orders:
        turns.obey(battle, order)
    return battle


def targets_of(view: Battle, unit: Unit, kind: Kind) -> list[Unit]:
    """The enemies that it could attack now by SHOOT, FIGHT, WAND or DEATH_SPELL."""
    enemies = (enemy for enemy in view.units if is_enemy(enemy, unit.side))
    return [enemy for enemy in enemies if not turns.check(view, Order(kind, unit.index, enemy.index))]


def forecast(view: Battle, order: Order) -> list[Forecast]:
    """Each throw that a legal attack or spell leads to, in order. A template is taken to land where it is aimed."""
    unit = view.units[order.unit]
    if order.kind in (Kind.FIREBALL, Kind.LIGHTNING):
        return _template(view, unit, order)
    if order.kind not in (Kind.SHOOT, Kind.FIGHT, Kind.WAND, Kind.DEATH_SPELL):
        return []
    target = view.units[order.target]
    if order.kind == Kind.SHOOT:
        return [_weapons(view, "Shooting", unit, target, shooting.shot_at(view, unit, target))]
    if order.kind == Kind.FIGHT:
        return _melee(view, unit, target)
    if order.kind == Kind.WAND:
        return [_damage(view, "Wand", unit, target, _wand_damage(view, unit, target))]
    return [_damage(view, "Death Spell", unit, target, {magic.death_spell_damage(unit.figures): 1.0})]


def _damage(view: Battle, label: str, unit: Unit, target: Unit, damage: dict[int, float]) -> Forecast:
    led = target.leader != NOBODY
    odds = loss_odds(
        view.rules,
        damage,
        target.troops,
        target.figures,
        view.turn.weather,
        pool=target.pool,
        lost_already=target.lost,
        led=led,
    )
    return Forecast(label, unit.index, target.index, None, odds)


def _weapons(view: Battle, label: str, unit: Unit, target: Unit, attack: Attack) -> Forecast:
    return _damage(view, label, unit, target, damage_odds(attack, target.troops))._replace(attack=attack)


def _energy(target: Unit, energy: magic.Energy, points: int, figures: int) -> dict[int, float]:
    chance = casting.chance_to_harm(target, energy, points)
    damage = magic.energy_damage(target.troops, figures, points)
    return {0: 1 - chance, damage: chance} if damage and chance else {0: 1.0}


def _melee(view: Battle, unit: Unit, target: Unit) -> list[Forecast]:
    throws = []
    if melee.faces_pikes(view, body := body_of(view, unit)):
        pikes = view.units[body.charged]
        throws.append(_weapons(view, "Pikes strike first", pikes, body, melee.pike_strike(view, pikes, body)[1]))
    if melee.frightens(unit, target) and checks_morale(target.troops):
        modifiers = nerve(view.rules, target.troops, target.figures, 0, view.turn.weather, target.leader != NOBODY)
        throws.append(
            Forecast("Fear", unit.index, target.index, None, Odds([1.0], chance_below(roll_to_stand(modifiers))))
        )
    figures = melee.figures_engaged(view, unit, target)
    if melee.breathes_on(unit, target):
        reached = magic.figures_breathed_on(figures, target.troops, target.figures, target.files)
        throws.append(_damage(view, "Breath", unit, target, _energy(target, *magic.breath_of(unit.troops), reached)))
    for label, attack in (
        ("Melee", melee.blow_at(view, unit, target, figures)),
        ("Shot in melee", melee.melee_shot(view, unit, target)),
    ):
        if attack.dice:
            throws.append(_weapons(view, label, unit, target, attack))
    return throws


def _wand_damage(view: Battle, unit: Unit, target: Unit) -> dict[int, float]:
    """Each bolt meets the target as the last one left it, because a shallower unit is harder to hit."""
    distance = shooting.range_to(view, unit, target)
    each = magic.energy_damage(target.troops, 1, magic.SPELL_POINTS)
    odds = {0: 1.0}
    for _ in range(magic.BOLTS_PER_FIGURE * unit.figures):
        before, odds = odds, {}
        for damage, chance in before.items():
            left = max(target.figures - (target.pool + damage) // target.troops.health, 1)
            for hits, share in binomial(1, casting.bolt_chance(target, left, distance)).items():
                odds[damage + hits * each] = odds.get(damage + hits * each, 0.0) + chance * share
    return odds


def _template(view: Battle, unit: Unit, order: Order) -> list[Forecast]:
    area = casting.template(unit, order.kind, order.x, order.y)
    label, energy = (
        ("Fireball", magic.Energy.FIRE) if order.kind == Kind.FIREBALL else ("Lightning", magic.Energy.LIGHTNING)
    )
    return [
        _damage(view, label, unit, victim, _energy(victim, energy, magic.SPELL_POINTS, figures))
        for victim in view.units
        if standing(victim) and (victim.side == unit.side or not victim.hidden)
        if (figures := casting.figures_under(victim, order.kind, area))
    ]
