"""A rule set's house rules in words."""

from bookofwar.rules.abilities import meaning_of
from bookofwar.rules.ruleset import Rules
from bookofwar.rules.spells import described


def house_rules_in(rules: Rules) -> list[tuple[str, str]]:
    """The name and meaning of each switch that is on, and of each of its abilities and spells."""
    panic = f"check morale at the end of that turn, at {rules.panic_bonus:+d} in place of the modifier for losses."
    switches = (
        (rules.flank_bonus, "Flank", f"{rules.flank_bonus:+d} to hit troops in melee from the side."),
        (rules.charge_bonus, "Charge", f"{rules.charge_bonus:+d} to hit in the turn of a charge."),
        (rules.higher_ground_bonus, "Higher ground", f"{rules.higher_ground_bonus:+d} to hit in melee from above."),
        (
            rules.rally,
            "Rally",
            "A routed unit checks morale once more, with no modifier for losses, as its side's next turn begins. "
            "If it passes, it stands a full move nearer its own edge, and does nothing that turn.",
        ),
        (rules.panic_range, "Panic", f"Troops within {rules.panic_range:g} inches of a friend that routs {panic}"),
        (rules.leader_panic, "Fallen leader", f"Troops whose leader is killed {panic}"),
    )
    named = [(name, meaning) for on, name, meaning in switches if on]
    for ability in rules.own_abilities:
        given = f" Given to {'; '.join(ability.given_to)}." * bool(ability.given_to)
        named.append((ability.name, meaning_of(ability) + given))
    return named + [(f"{spell.name} (n)", f"n castings: {described(spell)}.") for spell in rules.own_spells]
