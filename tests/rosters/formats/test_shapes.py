"""Random legal rosters, written in random mixes of the shapes that people use."""

import csv
import io
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

import pytest

from rosters.engine.edits import new_roster
from rosters.engine.evaluate import evaluate
from rosters.engine.roster import RosterError
from rosters.engine.search import Search
from rosters.formats.card_lines import write_card
from rosters.formats.lookup import always_has
from rosters.rulesets.games import library
from tests.helpers import check, every_faction, make_up
from tests.random_rosters import made_up_cards

COUNTS = ["{n}x {name}", "{n} x {name}", "{n} {name}", "{name} x{n}", "{name} ×{n}", "{name} [{n}]", "[{n}] {name}"]
PRICES = [
    "",
    "",
    " [{cost}]",
    " ({cost})",
    " - {cost}",
    " = {cost}",
    " [{cost} pts]",
    " ({cost} Points)",
    " | {cost}pts |",
]
GEAR = [": {}", " - {}", " w/ {}", " with {}", " ({})", "\n{pad}  {}", "\n{pad}- {}"]
BULLETS = ["", "", "- ", "● ", "\uf0b7\t", "➤ ", "#{at} ", "{at}) ", "### "]
DRESS = ["{}", "{}", "**{}**", "[b]{}[/b]"]
NOISE = ["lmk what you think", "😀", "9:14 PM", "Good luck!", "------", "+ Units +"]
HEADS = [
    "Game: {game}\nFaction: {faction}\nLimit: {limit}",
    "Points limit: {limit}\nSystem: {game}\nArmy: {faction}",
    "{game} - {faction}, {limit} points",
    "++ Ash Patrol ({game}: {faction}) [{total} pts] ++\nMax points = {limit}",
    "Game: {game}\nFaction: {faction}\nTotal: {total}/{limit}",
]


def legal_report(game, faction_id, chance):
    catalogue = library()[game]
    faction = catalogue.factions[faction_id]
    roster = new_roster(catalogue, faction, chance.choice([catalogue.game.size, max(catalogue.game.sizes)]))
    start = evaluate(catalogue, replace(roster, cards=made_up_cards(faction)) if game == "dark-age" else roster)
    return next(filter(None, (Search(start, frozenset()).attempt(chance.randrange(1000)) for _ in range(20))))


def gear_names(report, unit):
    entries = [report.shelf.gear(reference) for reference in unit.selection.choices]
    free = always_has(unit.entry, entries)
    return [entry.name for entry in entries for _ in range(1 + free.pop(entry.key, 0))]


def lines_of(report, holder, depth=0):
    for _, alike in groupby(holder.units, lambda unit: unit.selection.likeness()):
        unit, *others = alike
        yield depth, 1 + len(others), unit, gear_names(report, unit)
        yield from lines_of(report, unit, depth + 1)


def as_prose(report, chance):
    count, price, gear, bullet, dress = map(chance.choice, (COUNTS, PRICES, GEAR, BULLETS, DRESS))
    indent, joiner = chance.choice(["", "  ", "\t"]), chance.choice([", ", ", ", "; ", " + "])
    for at, (depth, n, unit, names) in enumerate(lines_of(report, report.root), 1):
        name = count.format(n=n, name=unit.entry.name) if n > 1 or "[" in count else unit.entry.name
        taken = joiner.join(f"{k}x {item}" if k > 1 else item for item, k in Counter(names).items())
        line = indent * depth + bullet.format(at=at) + dress.format(name) + price.format(cost=unit.cost * n)
        yield line + (gear.format(taken, pad=indent * depth) if names else "")
        if chance.random() < 0.05:
            yield chance.choice(NOISE)


def as_spreadsheet(report, chance):
    columns = chance.sample(["Qty", "Unit", "Gear", "Cost"], 4)
    rows = [
        dict(zip(["Qty", "Unit", "Gear", "Cost"], (n, u.entry.name, ", ".join(g), u.cost * n), strict=True))
        for _, n, u, g in lines_of(report, report.root)
    ]
    output = io.StringIO()
    writer = csv.DictWriter(output, columns, delimiter=chance.choice(",;\t"))
    writer.writeheader()
    writer.writerows([*rows[:1], {}, *rows[1:]])
    return [output.getvalue()]


def written(report, chance):
    facts = {"game": report.catalogue.name, "faction": report.faction.name, "limit": report.roster.limit}
    lines = [chance.choice(HEADS).format(total=report.total, **facts)]
    lines += [f"Options: {', '.join(gear_names(report, report.root))}"] if report.roster.options else []
    lines += [f"Card: {write_card(report.catalogue.game, card)}" for card in report.roster.cards]
    return "\n".join([*lines, *chance.choice([as_prose] * 4 + [as_spreadsheet])(report, chance)])


def with_a_slip(text, chance):
    """One letter of one word is dropped, doubled, changed, or swapped with the next. Cards are spared."""
    word = chance.choice([found for found in re.finditer("Card: .*|[A-Za-z]{3,}", text) if found[0].isalpha()])
    at = chance.randrange(word.start(), word.end() - 1)
    slip = chance.choice([text[at + 1], text[at] + text[at : at + 2], "q" + text[at + 1], text[at + 1] + text[at]])
    return text[:at] + slip + text[at + 2 :]


def what_counts(report):
    """A slip may fall into a name that the player chose, and change no rule."""

    def bare(unit):
        return unit.entry, tuple(sorted(unit.choices)), tuple(map(bare, unit.units))

    return report.catalogue.id, report.roster.limit, report.total, bare(report.roster.root)


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "faction"), every_faction())
def test_the_same_roster_comes_back_or_it_is_not_called_legal(game, faction):
    chance, sure = random.Random(f"{game} {faction}"), 0
    for _ in range(2):
        report = legal_report(game, faction, chance)
        for _ in range(12):
            text = written(report, chance)
            again = check(chance.choice([text, text.encode(), text.encode("utf-16")]))
            meant = replace(report.roster, name="Ash Patrol" if "Ash Patrol" in text else "")
            assert make_up(again.roster) == make_up(meant) or again.verdict != "legal", text
            sure += again.verdict == "legal"
            for slipped in (with_a_slip(text, chance) for _ in range(4)):
                with suppress(RosterError):
                    again = check(slipped)
                    assert what_counts(again) == what_counts(report) or again.verdict != "legal", slipped
    assert sure >= 20
