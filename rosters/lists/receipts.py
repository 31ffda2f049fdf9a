"""A receipt records what a revision cost when it was saved. It serves only to say what a fixture change did."""

import json
from typing import Any

from factions.ranges import low
from rosters.engine.report import Report

NO_RECEIPT = "{}"  # For a roster that could not be priced when it was stored.


def prices(report: Report) -> dict[str, list[Any]]:
    """For each entry in use: its name, and each price that it is charged."""
    found: dict[str, tuple[str, set[int]]] = {}
    for unit in report.root.walk():
        if unit.known and unit is not report.root:
            found.setdefault(unit.entry.id, (unit.entry.name, set()))[1].add(low(unit.base))
        for item in unit.kit.items:
            if item.origin != "granted" and not item.is_spread:
                found.setdefault(item.choice or item.entry.id, (item.entry.name, set()))[1].add(item.cost)
    return {entry: [name, sorted(costs)] for entry, (name, costs) in found.items()}


def write_receipt(report: Report) -> str:
    return json.dumps(
        {
            "total": report.total,
            "amount": report.spent,
            "verdict": report.verdict,
            "prices": prices(report),
        }
    )


def price_changes(receipt: str, report: Report) -> list[str]:
    then, now = json.loads(receipt), prices(report)
    parts = []
    for reference, (name, costs) in then["prices"].items():
        if reference not in now:
            known = reference in report.catalogue.entries
            parts.append(f"{name} is no longer allowed there" if known else f"{name} is no longer in the game")
            continue
        new_name, new_costs = now[reference]
        if new_name != name:
            parts.append(f"{name} is now called {new_name}")
        if new_costs != costs:
            parts.append(f"{new_name} {'/'.join(map(str, costs))} → {'/'.join(map(str, new_costs))}")
    return parts


def what_changed(receipt: str, report: Report) -> str:
    """Such as "Corporal 14 → 15; now 1 over", or nothing."""
    if receipt == NO_RECEIPT:
        return ""
    then, parts = json.loads(receipt), price_changes(receipt, report)
    over = report.total - report.roster.limit
    if report.total != then["total"]:
        parts.append(f"now {over} over" if over > 0 else f"the total was {then['total']} and is now {report.total}")
    if report.verdict != then["verdict"] and not (over > 0 and report.total != then["total"]):
        parts.append(f"it was {then['verdict']} and is now {report.verdict}")
    return "; ".join(parts)
