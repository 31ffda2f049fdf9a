"""`muster odds`: the match-up page's figures, as text or JSON."""

import json
import sys
from argparse import Namespace
from typing import Any

from builder.commands.lists import read, rules_in
from factions.names import did_you_mean
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.odds.bearing import left_out_of
from rosters.odds.matchup import dice_for, fighters, in_words, matchup, own_switches, told_apart, used_by
from rosters.odds.protocol import Odds


def switches_for(attacking: Report, defending: Report) -> list[str]:
    dice = dice_for(attacking)
    own = [f"{side}-{key}" for side, report in (("a", attacking), ("b", defending)) for key in own_switches(report)]
    blasts = [f"under-{count}" for count in range(1, 100)] if dice.has_blasts else []
    return [*dice.switches, *own, *blasts]


def cells(attacking: Report, defending: Report, switched_on: list[str]) -> list[tuple[dict[str, Any], Odds | None]]:
    situation = dice_for(attacking).situation(switched_on)
    found = matchup(attacking, defending, situation, used_by("a", switched_on), used_by("b", switched_on))
    own, theirs = told_apart(fighters(attacking)), told_apart(found.targets)
    return [
        (
            {
                "attacker": row.attacker.unit.entry.name,
                "weapon": row.weapon,
                "target": target.unit.entry.name,
                "attacker_label": own[row.attacker.unit.id],
                "target_label": theirs[target.unit.id],
                "about": row.attack.about,
                "remark": remark,
                "left_out": sorted(left_out_of([*row.attacker.rules, *target.rules])),
            },
            figures,
        )
        for row in found.rows
        for target, figures, remark in zip(found.targets, row.odds, row.remarks, strict=True)
    ]


def odds(options: Namespace) -> int:
    rules = rules_in(options)
    attacking, defending = read(options.attacker, rules), read(options.defender, rules)
    dice, known = dice_for(attacking), switches_for(attacking, defending)
    for name in options.switch:
        if name not in known:
            raise RosterError(f"These lists have no switch “{name}”.{did_you_mean(name, known)}")
    rows, left_out = [], set()
    for cell, figures in cells(attacking, defending, options.switch):
        shot = f"{cell['attacker_label']}, {cell['weapon']}, at {cell['target_label']}"
        left_out.update(cell["left_out"])
        if figures is None:
            print(f"{shot}: No figure: {cell['remark']}", file=sys.stderr if options.json else sys.stdout)
        elif options.json:
            rows.append(cell | {name: float(value) for name, value in figures._asdict().items()})
        else:
            notes = "; ".join(filter(None, [cell["about"], cell["remark"]]))
            print(f"{shot}: {in_words(figures, dice.health_stat)}" + (f" ({notes})" if notes else ""))
    if options.json:
        print(json.dumps(rows))
        return 0
    print(f"Left out: {'; '.join([*sorted(left_out), dice.never_counted])}.")
    print(f"Switches: {', '.join(name for name in known if name == 'under-1' or not name.startswith('under-'))}.")
    return 0
