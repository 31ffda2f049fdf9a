"""What a ruleset says that a thing costs is what a roster pays."""

import json
import re
from dataclasses import replace

import pytest

from factions.rulesets.loading import load_ruleset
from rosters.engine.edits import recruit
from rosters.engine.evaluate import evaluate
from rosters.engine.kit import equip
from rosters.engine.roster import Roster
from rosters.rulesets.entry_changes import place_of
from rosters.rulesets.games import library
from tests.helpers import Saved, text_of
from tests.house_rules import Rules, with_change

PRICE = 777
TROOPERS = "Game: Starship Troopers\nFaction: MI\nHouse rules: x [{}]\nOptions: PL3\nPower Suit Platoon\n"


def repriced(game, entries):
    layer = {"name": "Dear", "game": game}
    for entry in entries:
        layer = with_change(layer, (*place_of(entry), "cost"), PRICE)
    return load_ruleset(library(), json.dumps(layer))


def paid_for(catalogue, entry):
    """Every price that the engine charges for it, over all who can take it."""
    paid = set()
    for faction in (one for one in catalogue.factions.values() if entry.faction in ("", one.id)):
        for holder in (faction.roster, *faction.fielded):
            if entry.is_unit and entry.id in holder.holds:
                inside = recruit(entry)
                units = (
                    (inside,) if holder is faction.roster else (replace(recruit(holder), choices=(), units=(inside,)),)
                )
                paid.add(evaluate(catalogue, Roster(catalogue.id, faction.id, 100, units=units)).unit(inside.id).base)
            elif not entry.is_unit and any(entry.key in slot.stock for slot in holder.slots):
                items = equip(holder, (entry,)).items
                paid |= {item.cost for item in items if item.entry is entry and item.choice and not item.is_spread}
    return paid


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["star-breach", "starship-troopers", "dark-age", "dark-age-2017"])
def test_every_price_that_is_charged_is_one_that_is_said(game):
    entries = list(library()[game].entries.values())
    catalogue = repriced(game, entries)
    said = {change.place: change.words for change in catalogue.ruleset.changes}
    charged = 0
    for entry in (catalogue.entries[one.id] for one in entries):
        words, paid = said[(*place_of(entry), "cost")], paid_for(catalogue, entry)
        others = map(int, re.findall("[0-9]+", words.partition("which stays:")[2].partition(".")[0]))
        changes = [0, *map(int, re.findall("[-+][0-9]+", words.partition("change it by")[2]))]
        assert paid <= {price + change for price in (PRICE, *others) for change in changes}, words
        assert not (paid and "No list pays" in words), words
        charged += PRICE in paid
    assert charged > len(entries) // 4


def test_a_skill_that_the_book_gives_free_is_charged_at_its_house_price(alice):
    rules = Rules(alice, "name: Club\ngame: star-breach\n")
    rules.entry("deadeye-1", cost=6)
    assert "Deadeye 1 costs 6 UC, not 0 or 3 UC." in text_of(alice.get(rules.url))
    assert rules.roster("Sergeant: Bolt Rifle, Deadeye 1").report.total == 6


def test_a_suit_is_charged_at_its_house_price_but_not_to_those_who_come_in_one(alice):
    rules = Rules(alice, "name: Club\ngame: starship-troopers\n")
    rules.entry("mobile-infantry/m8-ape", cost=150)
    head = TROOPERS.format(rules.version.pk)
    assert Saved(alice, f"{head}  Power Suit Squad\n    Cap Trooper: M8 Ape").report.total == 30 + 150
    assert Saved(alice, f"{head}Marauder Platoon\n  Marauder Squad").report.root.units[1].cost == 400


def test_a_squad_has_no_price_of_its_own_to_change(alice):
    rules = Rules(alice, "name: Club\ngame: starship-troopers\n")
    answer = rules.entry("arachnids/warrior-bug-unit", cost=60)
    assert answer.status_code == 400
    assert "change the price of Warrior Bug" in text_of(answer)


def test_a_squads_price_in_the_text_is_said_to_come_on_top():
    catalogue = repriced("starship-troopers", [library()["starship-troopers"].entries["arachnids/warrior-bug-unit"]])
    assert f"a new one costs {PRICE + 75} points" in catalogue.ruleset.changes[0].words


def test_a_ban_holds_for_gear_that_a_unit_always_has(alice):
    rules = Rules(alice, "name: Club\ngame: starship-troopers\nfactions: {arachnids: {banned: [tanker-spit]}}\n")
    roster = Saved(
        alice, f"Game: Starship Troopers\nFaction: Arachnids\nHouse rules: x [{rules.version.pk}]\nTanker Bug"
    )
    assert "Tanker Bug has Tanker Spit, which these rules ban." in [one.message for one in roster.report.problems]


def test_the_preview_of_a_move_says_what_a_unit_gains_and_loses(alice):
    changes = {"stats": {"H": 9}, "grants": ["tough-skin"]}
    layer = {
        "name": "Club",
        "game": "star-breach",
        "factions": {"legion-of-mankind": {"entries": {"soldiers": {"private": changes}}}},
    }
    rules = Rules(alice, json.dumps(layer))
    roster = Saved(alice, "Game: Star Breach\nFaction: Legion\nPrivate: Bolt Rifle")
    page = text_of(alice.get(f"{roster.url}edit/rules/?to={rules.version.pk}"))
    assert re.search(r"Private has H 9, not 8\. Private gains Tough Skin \(“.+”\)\.", page)
