"""A ruleset that loads must work on every page."""

import json
import random
import re

import pytest

from factions.rulesets.loading import load_ruleset
from factions.rulesets.text import RulesetError
from factions.specs import as_data
from rosters.engine.evaluate import evaluate
from rosters.engine.smallest import smallest_limit
from rosters.models import Battle
from rosters.rulesets.games import library
from tests.helpers import Saved
from tests.house_rules import Rules, with_change

LISTS = {
    "star-breach": (
        "legion-of-mankind",
        "Sergeant: Bolt Rifle, Deadeye 1\nPrivate: Bolt Rifle\nSupport Mech\nChaplain",
    ),
    "starship-troopers": ("arachnids", "Warrior Bug Unit\nPlasma Bug\nTunnel Entrance"),
    "dark-age": ("brood", 'Card: Pod | DF 4 | AR 14 | HP 2 | attack "Saw" AG 1, AS 6, PW 4, RN 0\nPod\nGrist'),
}
ODD_TEXTS = ["", " ", "²", "٣", "-", "0", "-3", "999999999", "D6+", "0xD6", "99xD10+99", "{n}", "<b>", "é" * 60]
ODD_NUMBERS = [0, -1, 1, 7, 1_000_000]
SEEDS = 1
PAGES = ["", "edit/", "sheet/", "cards/", "play/", "edit/finish/", "edit/variants/", "cards.pdf", "sheet.pdf"]


def leaves(data, place=()):
    yield place, data
    for name, value in data.items() if isinstance(data, dict) else ():
        yield from leaves(value, (*place, name))


def odd_value(chance, value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return chance.choice(ODD_NUMBERS)
    if isinstance(value, str):
        return chance.choice(ODD_TEXTS)
    return chance.choice([None, type(value)()])


def generated(game, seed, changes=12):
    """Odd values, each kept if the ruleset still loads. Most fall on what the list has."""
    faction, units = LISTS[game]
    chance, data = random.Random(seed), as_data(library().specs(game))
    data["factions"] = {faction: data["factions"][faction]}
    used = set(re.findall("[a-z0-9-]+", units.lower().replace(" ", "-"))) | {"warrior-bug", "plasma-discharge"}
    places = [(place, value) for place, value in leaves(data) if place and place[0] not in ("name", "summary")]
    near = [
        one for one in places if any(str(name) in word for name in one[0][-3:] for word in used if len(str(name)) > 4)
    ]
    rules = [one for one in places if "entries" not in one[0]]
    layer = {"name": "Odd", "game": game}
    for _ in range(changes):
        place, value = chance.choice(chance.choice([near or places, rules]))
        tried = with_change(layer, place, odd_value(chance, value))
        try:
            load_ruleset(library(), json.dumps(tried))
            layer = tried
        except RulesetError:
            continue
    return layer


def open_everything(client, layer):
    game, (faction, units) = layer["game"], LISTS[layer["game"]]
    rules = Rules(client, json.dumps(layer))
    catalogue = library().at(f"house-{rules.version.pk}")
    head = f"Game: {game}\nHouse rules: x [{rules.version.pk}]\nFaction: {faction}\n"
    roster, home = Saved(client, head + units), f"/games/{catalogue.address}/"
    urls = [roster.url + page for page in PAGES] + [f"/matchup/?a={roster.url}&b={roster.url}"]
    urls += [rules.url, rules.edit_url, home, f"{home}factions/{faction}/", f"{home}scenarios/", f"{home}aid/"]
    for unit in evaluate(catalogue, roster.report.roster).root.walk():
        urls += [
            f"{roster.url}edit/pick/{unit.id}/{slot}/" for slot in ("units", *(one.id for one in unit.entry.slots))
        ]
        urls += [f"{rules.edit_url}entry/{unit.entry.id}", f"{home}rules/{unit.entry.id}"]
    client.post(f"{roster.url}battles/")
    for battle in Battle.objects.all():
        urls += [battle.get_absolute_url(), f"{battle.get_absolute_url()}report/"]
    assert client.post("/paste/", {"list": head + units.replace("\n", " x10\n")}).status_code < 500
    for entry in catalogue.factions[faction].fielded:
        assert roster.do(f"add|roster||{entry.id}").status_code < 500
    empty = Saved(client, head)
    started = client.post(f"/new/{catalogue.address}/{faction}/", {"limit": 500})
    assert started.status_code < 500
    urls += [started.url, f"{started.url}finish/"] if started.status_code == 302 else []
    urls += [f"{empty.url}edit/finish/", f"{empty.url}edit/"]
    return {url: client.get(url).status_code for url in urls}


def legion(changes):
    return {"name": "Odd", "game": "star-breach", "factions": {"legion-of-mankind": changes}}


SAMPLES = {
    "a slot with no room": {"name": "Odd", "game": "star-breach", "slots": {"secondary": {"max": 0}}},
    "a required slot with no room": {"name": "Odd", "game": "star-breach", "slots": {"primary": {"max": 0}}},
    "a squad that starts empty": {
        "name": "Odd",
        "game": "starship-troopers",
        "factions": {"arachnids": {"entries": {"units": {"warrior-bug-unit": {"starts": None}}}}},
    },
    "a digit that is no number": legion({"entries": {"soldiers": {"private": {"stats": {"H": "²", "I": "²"}}}}}),
    "a weapon with such a digit": legion({"entries": {"ranged": {"bolt-rifle": {"stats": {"Range": "²"}}}}}),
    "a squad that starts with none of its models": {
        "name": "Odd",
        "game": "starship-troopers",
        "values": {"fewest": 0},
        "factions": {
            "arachnids": {
                "entries": {"units": {"warrior-bug-unit": {"starts": {"warrior-bug": 0}, "values": {"fewest": 0}}}}
            }
        },
    },
    "a faction with no name": legion({"name": ""}),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_an_odd_ruleset_works_on_every_page(alice, name):
    statuses = open_everything(alice, SAMPLES[name])
    assert max(statuses.values()) < 500
    assert list(statuses.values()).count(200) > 20


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", LISTS)
def test_a_generated_ruleset_works_on_every_page(alice, game, seed):
    assert max(open_everything(alice, generated(game, seed)).values()) < 500


def test_the_search_for_the_smallest_list_gives_up(monkeypatch):
    horde = {"measure": "count(model)", "min": 1_000_000, "message": "Too few."}
    catalogue = load_ruleset(library(), json.dumps(legion({"limits": {"horde": horde}})))
    tried = []
    monkeypatch.setattr(
        "rosters.engine.trial.reevaluate",
        lambda report, roster: tried.append(1) or evaluate(catalogue, roster, report),
    )
    assert smallest_limit(catalogue, catalogue.factions["legion-of-mankind"]) == 0
    assert 0 < len(tried) < 2500


def test_a_value_that_needs_itself_is_blamed_on_its_own_line():
    with pytest.raises(RulesetError, match="worked out from itself") as refusal:
        load_ruleset(library(), "name: Odd\ngame: star-breach\nvalues:\n  specials: 2\n  orders: orders + 1\n")
    assert refusal.value.line == 5
