"""Writes a scenario as a person would: a line for each feature and unit, and nothing that goes without saying."""

import itertools
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomli_w

from bookofwar.battle.setup.scenario import Scenario
from bookofwar.files.army import army_to_dict
from bookofwar.files.roster import load_roster
from bookofwar.files.ruleset import rules_to_dict
from bookofwar.files.scenario import scenario_to_dict
from bookofwar.files.text import write_atomic
from bookofwar.rules.ruleset import CLASSIC, RULE_SETS, Rules

_WIDTH = 120
_USUAL = {"name": "", "description": "", "ground": "open", "guided": False, "rules": "classic"}


def write_scenario(scenario: Scenario, path: str | Path, *, heading: str = "") -> None:
    """A TOML file that `load_scenario` reads back, and that needs no other file. `heading` is comments to put first.

    >>> write_scenario(load_scenario("the-ford"), "my-ford.toml")
    """
    write_atomic(Path(path), heading + scenario_text(scenario))


def scenario_text(scenario: Scenario) -> str:
    table: dict[str, Any] = scenario_to_dict(scenario) | {"rules": _rules(scenario.rules)}
    table["tiles"] = [_without(tile, {"angle": 0}) for tile in table["tiles"]] if "tiles" in table else None
    lines = list(_entries(_without(table, _USUAL | {"armies": table["armies"], "tiles": None})))
    for side, army in enumerate(scenario.armies):
        listed = army_to_dict(army, known=load_roster())
        listed["units"] = [_without(unit, {"facing": 180 * side}) for unit in listed["units"]]
        lines += ["", "[[armies]]", *_entries(dict(sorted(listed.items(), key=lambda item: _is_list(item[1]))))]
    return "\n".join(lines).lstrip() + "\n"


def opening_comments(text: str) -> str:
    """The lines of comment with which a file begins."""
    lines = itertools.takewhile(lambda line: line.lstrip().startswith("#") or not line.strip(), text.splitlines())
    return "".join(f"{line}\n" for line in lines).lstrip()


def not_kept(text: str, scenario: Scenario) -> list[str]:
    """What a file holds that the scenario read from it does not, and that writing over it would lose."""
    new = opening_comments(text) + scenario_text(scenario)
    try:
        table = tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
    except tomllib.TOMLDecodeError:
        return ["all that it holds, which is no longer a scenario"]
    armies = table["armies"] if isinstance(table.get("armies"), list) else []
    holders = [table, *(army for army in armies if isinstance(army, dict))]
    lists = [holder.get(key) for holder in holders for key in ("types", "spells", "abilities")]
    names = [
        each.get("name") for entries in lists if _is_list(entries) for each in entries or () if isinstance(each, dict)
    ]
    unused = ", ".join(name for name in names if isinstance(name, str) and _inline(name) not in new)
    files = [each for each in (*armies, table.get("rules")) if isinstance(each, str) and Path(each).suffix]
    losses = {
        "the comments among its lines": text.count("#") > new.count("#"),
        "the description of an army": any(holder.get("description") for holder in holders[1:]),
        f"what no unit uses: {unused}": unused,
        f"its links to {' and '.join(files)}, whose contents are written into it": files,
    }
    return [words for words, lost in losses.items() if lost]


def _rules(rules: Rules) -> str | dict[str, Any]:
    """The name of a rule set, or what differs from the nearest."""
    if rules in RULE_SETS.values():
        return rules.name
    settings = rules_to_dict(rules)
    changes = {
        name: _without(settings, rules_to_dict(base) | {"name": "house rules"}) for name, base in RULE_SETS.items()
    }
    base = min(changes, key=lambda name: len(changes[name]))
    return _without({"base": base}, {"base": CLASSIC.name}) | changes[base]


def _without(table: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in usual or usual[key] != value}


def _is_list(value: Any) -> bool:
    """Of tables."""
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def _entries(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if _is_list(value):
            yield from (f"{key} = [", *(_wrapped(f"    {_inline(each)},", each) for each in value), "]")
        else:
            yield f"{key} = {_inline(value)}"


def _wrapped(line: str, table: Mapping[str, Any]) -> str:
    """A long run of points goes on lines of its own."""
    for points in (table.get(key) for key in ("outline", "path", "area")):
        if len(line) > _WIDTH and isinstance(points, list):
            rows = (_inline(points[first : first + 6])[1:-1] for first in range(0, len(points), 6))
            before, _, after = line.rpartition(_inline(points))
            line = before + "[\n" + "".join(f"        {row},\n" for row in rows) + "    ]" + after
    return line


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    plain = int(value) if isinstance(value, float) and value.is_integer() else value
    return tomli_w.dumps({"v": plain}).removeprefix("v = ").removesuffix("\n")
