"""The exact odds of one attack between two units, with the working."""

from dataclasses import dataclass
from typing import Any

from bookofwar.battle.narration import to_hit
from bookofwar.battle.setup.army import Company
from bookofwar.errors import BadInput
from bookofwar.files.names import word_for
from bookofwar.reports.console import army_summary, console, percent, say, table
from bookofwar.reports.troops import alone, army_json
from bookofwar.rules import magic, melee, missiles
from bookofwar.rules.hitting import IMPOSSIBLE, Attack
from bookofwar.rules.morale import chance_below, checks_morale, nerve, roll_to_stand
from bookofwar.rules.odds import Odds, damage_odds, loss_odds
from bookofwar.rules.ruleset import CLASSIC, Rules, Weather
from bookofwar.rules.terrain import Terrain, stops_missiles
from bookofwar.rules.troops import Troops
from bookofwar.words import counted

_SHOWN_CHANCE = 0.0005
_MOST_ROWS = 20
_BAR = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    rules: Rules = CLASSIC
    weather: Weather = Weather.CLOUDY
    ground: Terrain = Terrain.OPEN
    shoot: float | None = None  # the range in inches; None is melee
    moved: bool = False  # a shot after a move of up to half
    rear: bool = False
    engaged: bool = False  # melee after the turn of first contact


@dataclass(frozen=True, slots=True)
class Throw:
    """The dice of a unit, or of its leader. `hindrance` says why there are none."""

    by: Troops
    figures: int
    attack: Attack
    hindrance: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class AttackOdds:
    attacker: Company
    target: Company
    situation: Situation
    throws: tuple[Throw, ...]
    odds: Odds
    left_out: tuple[str, ...]  # what else happens on the board in the same turn

    @property
    def destroyed(self) -> float:
        return sum(self.odds.kills[self.target.figures :], 0.0)


def attack_odds(attacker: Company, target: Company, situation: Situation) -> AttackOdds:
    """One unit's weapons, and its leader's, against a fresh target."""
    strikers = [(attacker.troops, attacker.figures, attacker.files)]
    strikers += [(attacker.leader, 1, 1)] if attacker.leader else []
    if situation.shoot is None:
        if situation.moved:
            raise BadInput("--moved halves a shot, so it needs --shoot.")
        throws = [_blows(troops, files, target, situation) for troops, _, files in strikers]
    else:
        if situation.rear or situation.engaged:
            raise BadInput("--rear and --engaged are for melee, and cannot go with --shoot.")
        shooters = [(troops, figures) for troops, figures, _ in strikers if missiles.has_missiles(troops)]
        if not shooters:
            raise BadInput(f"{attacker.troops.name} cannot shoot: the type has no missiles.")
        throws = [_shots(troops, figures, target, situation, situation.shoot) for troops, figures in shooters]
    odds = _losses(throws, target, situation)
    left_out = () if situation.shoot is not None else tuple(_left_out(attacker, target, situation))
    return AttackOdds(
        attacker=attacker, target=target, situation=situation, throws=tuple(throws), odds=odds, left_out=left_out
    )


def _blows(troops: Troops, files: int, target: Company, at: Situation, *, pike_strike: bool = False) -> Throw:
    exposed = melee.exposed_length(target.troops, target.figures, target.files, not at.engaged)
    fighting = melee.figures_fighting(troops, files, target.troops, target.figures, exposed)
    rear = not pike_strike and (at.rear or melee.strikes_as_rear(troops, not at.engaged))
    attack = melee.melee_attack(at.rules, troops, target.troops, fighting, at.ground, at.weather, rear, pike_strike)
    hindrance = "its weapons cannot hurt the target" if troops.attacks else "it has no melee attack"
    return Throw(troops, fighting, attack, "" if attack.dice else hindrance)


def _shots(troops: Troops, figures: int, target: Company, at: Situation, distance: float) -> Throw:
    if not distance >= 0:
        raise BadInput("--shoot needs a range of 0 inches or more.")
    band = missiles.range_band(at.rules, troops, distance)
    attack = missiles.shot_attack(at.rules, troops, target.troops, figures, band, at.weather, at.moved)
    hindrances = (
        (distance > troops.range, f'its range is {troops.range}"'),
        (stops_missiles(at.ground), "nobody shoots in woods or a gulley"),
        (not missiles.weather_allows_shot(at.rules, troops, at.weather), "it cannot shoot in this weather"),
        (not missiles.shot_can_hurt(troops, target.troops), "its missiles cannot hurt the target"),
        (not attack.dice, "half of one die is none"),
    )
    hindrance = next((reason for applies, reason in hindrances if applies), "")
    return Throw(troops, figures, attack._replace(dice=0) if hindrance else attack, hindrance)


def _losses(throws: list[Throw], target: Company, at: Situation) -> Odds:
    total = {0: 1.0}
    for throw in throws:
        before, total = total, {}
        for points, chance in damage_odds(throw.attack, target.troops).items():
            for earlier, share in before.items():
                total[earlier + points] = total.get(earlier + points, 0.0) + chance * share
    return loss_odds(at.rules, total, target.troops, target.figures, at.weather, led=target.leader is not None)


def _left_out(attacker: Company, target: Company, at: Situation) -> list[str]:
    troops, notes = attacker.troops, []
    charging_the_front = not (at.engaged or at.rear or melee.strikes_as_rear(troops, True))
    if charging_the_front and melee.pikes_ready(at.rules, target.troops, at.ground, at.weather):
        first = _losses([_blows(target.troops, target.files, attacker, at, pike_strike=True)], attacker, at)
        stopped = first.rout + sum(first.kills[attacker.figures :])
        notes.append(
            f"the pikes strike first. They kill {first.expected_kills:.2f} figures on average,"
            f" and rout or destroy the chargers with a chance of {percent(stopped)}."
        )
    for each, files in ((troops, attacker.files), *([(attacker.leader, 1)] if attacker.leader else [])):
        if each.fear and checks_morale(target.troops) and not at.engaged:
            needed = roll_to_stand(nerve(at.rules, target.troops, target.figures, 0, at.weather, bool(target.leader)))
            notes.append(f"fear of the {each.name} routs the target with a chance of {percent(chance_below(needed))}.")
        energy, points = magic.breath_of(each)
        if points and not magic.immune(target.troops, energy):
            fighting = _blows(each, files, target, at).figures
            caught = magic.figures_breathed_on(fighting, target.troops, target.figures, target.files)
            notes.append(f"the {each.name} breathes first, for {points} points on {counted(caught, 'figure')}.")
    if troops.melee_shot and missiles.has_missiles(troops):
        notes.append("it may shoot as well, at half dice (--shoot 0 --moved).")
    return notes


def _modifiers(attack: Attack) -> dict[str, int]:
    return {name: value for name, value in attack.bonus._asdict().items() if value and attack.rolled}


def odds_json(result: AttackOdds) -> dict[str, Any]:
    throws = [
        {
            "by": throw.by.name,
            "figures": throw.figures,
            "dice": throw.attack.dice,
            "needed": throw.attack.needed,
            "modifiers": _modifiers(throw.attack),
            "damage": throw.attack.damage,
            "hindrance": throw.hindrance or None,
        }
        for throw in result.throws
    ]
    return {
        "kills": result.odds.kills,
        "rout": result.odds.rout,
        "expected_kills": result.odds.expected_kills,
        "destroyed": result.destroyed,
        "attacker": army_json(alone(result.attacker)),
        "target": army_json(alone(result.target)),
        "throws": throws,
        "left_out": list(result.left_out),
    }


def print_odds(result: AttackOdds) -> None:
    say(f"Attacker: {army_summary(alone(result.attacker))}")
    say(f"Target:   {army_summary(alone(result.target))}")
    say(_scene(result.situation))
    say()
    for throw in result.throws:
        say(_working(throw, result.target.troops))
    say()
    console.print(table(("Figures lost", "Chance", "Or more", ""), _rows(result.odds.kills), left=(3,)))
    say()
    say(f"Expected loss: {result.odds.expected_kills:.2f} figures", "bold")
    say(f"Survives and routs: {percent(result.odds.rout)}. Destroyed: {percent(result.destroyed)}.", "bold")
    for note in result.left_out:
        say(f"Not counted: {note}", "yellow")


def _scene(at: Situation) -> str:
    if at.shoot is None:
        action = f"Melee {'after' if at.engaged else 'at'} first contact, from the {'rear' if at.rear else 'front'}"
    else:
        action = f'A shot at {at.shoot:g}"' + " after a move" * at.moved
    return f"{action}. Ground: {word_for(at.ground)}. Weather: {word_for(at.weather)}. Rules: {at.rules.name}."


def _working(throw: Throw, target: Troops) -> str:
    attack = throw.attack
    if throw.hindrance:
        return f"{throw.by.name}: no dice, because {throw.hindrance}."
    hitting = to_hit(attack, target.armor) + ", so none can hit" * (attack.needed == IMPOSSIBLE)
    extras = (
        (attack.confirm < 6, f" Each counts only on a d6 of {attack.confirm} or less."),
        (attack.half_again, " The total is raised by half."),
        (attack.paralyse < IMPOSSIBLE, f" Each takes a whole figure on a d6 of {attack.paralyse} or more."),
    )
    damage = f"A hit does {attack.damage} damage against health {target.health}."
    who = f"{throw.by.name}: {counted(throw.figures, 'figure')} attacking."
    return f"{who} {hitting}. {damage}" + "".join(text for applies, text in extras if applies)


def _rows(kills: list[float]) -> list[tuple[str, ...]]:
    """Losses too unlikely to show are left out, and a wide spread is grouped."""
    likely = [lost for lost, chance in enumerate(kills) if chance >= min(_SHOWN_CHANCE, max(kills) / 100)]
    step = (likely[-1] - likely[0]) // _MOST_ROWS + 1
    groups = {first: sum(kills[first : first + step]) for first in range(likely[0], likely[-1] + 1, step)}
    return [
        (
            str(first) if step == 1 or first == len(kills) - 1 else f"{first}-{min(first + step, len(kills)) - 1}",
            percent(chance),
            percent(sum(kills[first:])),
            "#" * round(_BAR * chance / max(groups.values())),
        )
        for first, chance in groups.items()
        if chance
    ]
