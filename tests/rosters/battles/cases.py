"""The cases of cases.yaml, and each as a battle."""

from pathlib import Path
from types import SimpleNamespace

import yaml

from builder.battles.table import Seat
from rosters.battles.armies import army_of
from rosters.battles.marks import END, PLACED, State
from rosters.battles.positions import SideSent, mark_claims, mark_units
from rosters.battles.rules import rules_for
from rosters.battles.standing import side_of
from tests.helpers import check

CASES = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text(encoding="utf-8"))["cases"]


def battle_of(case):
    battle = SimpleNamespace(state=State(values={END: True, PLACED: True}), seats=[], sides=[])
    battle.state.values |= case.get("marks", {})
    for at, sent in enumerate(map(SideSent.model_validate, case["sides"])):
        report, name, team = check(sent.text), f"Side {at + 1}", at if sent.team is None else sent.team
        battle.rules = rules_for(report.catalogue, case.get("scenario", ""))
        army = army_of(report, battle.rules.scenario)
        secrets = mark_claims(battle.state, at, battle.rules, sent.claims)
        mark_units(battle.state, at, army, sent)
        battle.seats.append(Seat(name, team, army, is_mine=True))
        battle.sides.append(side_of(battle.rules, battle.state, at, name, team, army, secrets))
    return battle
