"""Seeded rosters of any faction, legal and illegal."""

import random
from dataclasses import replace

from rosters.engine import edits
from rosters.engine.evaluate import evaluate
from rosters.engine.offers import for_sale, pickers, recruits
from rosters.engine.roster import Attack, Availability, Card
from rosters.rulesets.games import library

AWKWARD = 'A/B: "C", #1 & 50% [x]'
ABILITIES = (
    "Trueborn", "Gamma Program", "Menial", "Upgrade (2)", "Bio-Gen (2)", "Psychogenic Master", "Grafting",
    "Pud Control (2)", "My Pretty Toys", "Technomancy",
)  # fmt: skip


def made_up_cards(faction):
    """A card for every model, and three more. None of these is a real card's value."""
    saw = Attack("Saw", (("AS", "6"), ("PW", "4x2")), ("Pierce",))
    return tuple(
        Card(name, 25 + 15 * (n % 6), Availability(3, 500), ABILITIES, (("HP", "2"),), attacks=(saw,))
        for n, name in enumerate([*(entry.name for entry in faction.fielded), "Tallow", "Wick", "Dune Runner"])
    )


def empty(game, faction_id):
    catalogue = library()[game]
    faction = catalogue.factions[faction_id]
    roster = replace(edits.new_roster(catalogue, faction, catalogue.game.size), units=(), options=())
    return evaluate(catalogue, replace(roster, cards=made_up_cards(faction)) if game == "dark-age" else roster)


def random_report(game, faction_id, seed):
    """Odd seeds take only what is on offer; even ones also take gear from anywhere, and misspell."""
    chance = random.Random(f"{faction_id} {seed}")
    report = empty(game, faction_id)
    catalogue = report.catalogue
    roster = replace(edits.new_roster(catalogue, report.faction, report.roster.limit), cards=report.roster.cards[::2])
    for _ in range(chance.randint(4, 28)):
        report = evaluate(catalogue, roster, report)
        units = list(report.root.walk())
        unit, roll = chance.choice(units), chance.random()
        offered = [entry for picker in pickers(unit) for entry in for_sale(unit, picker)]
        if roll < 0.3:
            holder = chance.choice([unit for unit in units if unit.entry.holds])
            roster = edits.add(roster, holder.id, edits.recruit(chance.choice(recruits(report, holder))))
        elif roll < 0.35 and unit is not report.root:
            roster = edits.amend(roster, unit.id, nickname=AWKWARD)
        elif roll < 0.5 and seed % 2 == 0:
            anything = [e for e in report.faction.gear.things if report.faction.gear.find(e.name) is e]
            entry = chance.choice(anything)
            entry = unit.entry.on_sale.find_short(entry.name) or entry
            roster = edits.choose(roster, unit.id, chance.choice([entry.id, entry.id, "?Rubber Duck, large"]))
        elif offered:
            roster = edits.choose(roster, unit.id, chance.choice(offered).id)
    return evaluate(catalogue, roster)
