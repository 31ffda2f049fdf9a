"""Who may take what, leaders and squads in a game of one's own, with no YAML."""

import pytest

from rosters.formats.reading import read_list
from rosters.models import RulesetVersion
from rosters.rulesets.games import library
from tests.forms import accept, form_with
from tests.helpers import said, text_of

WOOD = {"name": "Wood", "currency": "gold", "size": 50, "factions": "Elves, Beasts", "stats": "Life"}


class Wood:
    def __init__(self, client):
        self.client, self.grids = client, client.post("/rulesets/own-game/", WOOD | {"weapon_stats": "Hurt"}).url
        self.url = self.grids.replace("grids/", "units/")
        rows = {
            "units-pasted": "Name,Faction,Cost\nWolf,Beasts,3\nAlpha,Beasts,9\nArcher,Elves,4",
            "gear-pasted": "Name,Cost,Hurt\nBow,2,1\nFangs,1,2\nCloak,1,",
        }
        accept(self.grid().send(**rows))

    def grid(self):
        return form_with(self.client.get(self.grids), "units-pasted")

    def unit(self, entry_id):
        return form_with(self.client.get(self.url + entry_id), "is_leader")

    def game(self, **fields):
        return form_with(self.client.get(self.url), "factions").send(**fields)

    def retype(self, grid, name, column, value):
        form = self.grid()
        cells = list(form.values[f"{grid}-{column}"])
        cells[form.values[f"{grid}-0"].index(name)] = value
        return form.send(**{f"{grid}-{column}": cells})

    def check(self, units, faction="Beasts"):
        version = RulesetVersion.objects.exclude(ruleset=None).latest("number")
        return read_list(library(), f"House rules: Wood [{version.pk}]\nFaction: {faction}\n{units}")


@pytest.fixture
def wood(alice):
    return Wood(alice)


def test_a_wolf_is_offered_no_bow_and_an_archer_still_is(wood):
    wood.unit("beasts/wolf").send(**{"may-bow": ""})
    assert wood.check("Wolf: Bow").verdict == "illegal"
    assert wood.check("Wolf: Fangs").total == 3 + 1
    assert wood.check("Archer: 2x Bow", "Elves").verdict == "legal"


@pytest.mark.parametrize(
    ("fields", "legal", "illegal"),
    [
        ({"most_weapons": "1"}, "Archer: Bow", "Archer: Bow, Fangs"),
        ({"repeats_weapon": ""}, "Archer: Bow, Fangs", "Archer: 2x Bow"),
        ({"needs_weapon": "on"}, "Archer: Bow", "Archer"),
        ({"may-cloak": ""}, "Archer", "Archer: Cloak"),
        ({"most_weapons": ""}, "Archer: 5x Bow", "Archer: 2x Cloak"),
    ],
)
def test_how_many_a_unit_may_take(wood, fields, legal, illegal):
    wood.unit("elves/archer").send(**fields)
    assert [wood.check(units, "Elves").verdict for units in (legal, illegal)] == ["legal", "illegal"]


def test_a_unit_whose_only_weapon_is_removed_does_not_get_all_the_others(wood):
    wood.unit("beasts/wolf").send(**{"may-bow": "", "needs_weapon": "on"})
    wood.retype("gear", "Fangs", 0, "")
    assert [wood.check(units).verdict for units in ("Wolf", "Wolf: Bow")] == ["legal", "illegal"]


def test_a_faction_with_a_leader_needs_one_and_another_does_not(wood):
    wood.unit("beasts/alpha").send(is_leader="on")
    assert "needs at least one leader" in said(wood.check("Wolf").problems)
    assert wood.check("2x Alpha").verdict == wood.check("Archer", "Elves").verdict == "legal"
    wood.game(most_leaders="1")
    assert wood.check("2x Alpha").verdict == "illegal"
    wood.retype("units", "Alpha", 0, "")
    assert wood.check("Wolf").verdict == "legal"


@pytest.fixture
def pack(wood):
    wood.unit("beasts/wolf").send(is_squad="on", squad_name="Pack", fewest="2", most="4")
    return wood


@pytest.mark.parametrize(("wolves", "verdict"), [(1, "illegal"), (2, "legal"), (4, "legal"), (5, "illegal")])
def test_a_squad_has_its_sizes_and_costs_its_models(pack, wolves, verdict):
    report = pack.check(f"Pack\n  {wolves}x Wolf")
    assert (report.verdict, report.total) == (verdict, 3 * wolves)


def test_a_squad_follows_its_unit_to_another_faction(pack):
    pack.retype("units", "Wolf", 1, "Elves")
    assert pack.check("Pack\n  2x Wolf", "Elves").verdict == "legal"


def test_a_squad_can_be_undone(pack):
    assert "wolf" not in [entry.key for entry in pack.check("Alpha").faction.roster.held.things]
    pack.unit("beasts/wolf").send(is_squad="")
    assert [unit.entry.name for unit in pack.check("Wolf").root.units] == ["Wolf"]


def test_removing_a_squads_unit_removes_the_squad(pack):
    pack.retype("units", "Wolf", 0, "")
    assert [entry.name for entry in pack.check("Alpha").faction.fielded] == ["Alpha"]


def test_a_faction_and_stats_are_added_later_while_a_grid_is_open(wood):
    grid = wood.grid()
    wood.game(factions="Trolls", stats="Speed", weapon_stats="Range", health="stat(Life)")
    names = list(grid.values["units-0"])
    names[-1] = "Sprite"
    grid.send(**{"units-0": names})
    game = wood.check("Sprite", "Trolls").catalogue.game
    assert (list(game.stats), list(game.weapon_stats)) == (["Life", "Speed"], ["Hurt", "Range"])


@pytest.mark.parametrize(("fields", "why"), [({"factions": "elves"}, "twice"), ({"stats": "Hurt"}, "cannot both")])
def test_a_name_that_the_game_has_is_refused(wood, fields, why):
    assert why in text_of(wood.game(**fields))


def test_two_tabs_keep_each_others_changes(wood):
    one, other = wood.unit("beasts/wolf"), wood.unit("beasts/wolf")
    one.send(**{"may-bow": ""})
    other.send(most_weapons="1")
    assert [wood.check(units).verdict for units in ("Wolf: Bow", "Wolf: 2x Fangs")] == ["illegal", "illegal"]


def test_a_slip_in_a_stat_or_a_faction_is_corrected_and_the_values_stay(wood):
    wood.retype("units", "Wolf", 3, "7")
    wood.game(stats="Speed", health="stat(Life)")
    wood.game(correct="stats Life", new_name="Vigour")
    wood.game(correct="factions beasts", new_name="Pack")
    wood.game(correct="weapon_stats Hurt", remove="on")
    report = wood.check("Wolf", "Pack")
    game, wolf = report.catalogue.game, report.root.units[0].entry
    assert (list(game.stats), list(game.weapon_stats), dict(wolf.stats)) == (["Vigour", "Speed"], [], {"Vigour": "7"})
    assert form_with(wood.client.get(wood.url), "factions").values["health"] == ["stat(Vigour)"]


@pytest.mark.parametrize(
    "fields", [{"correct": "stats Life"}, {"new_name": "X"}, {"correct": "factions elves", "remove": "on"}]
)
def test_half_a_correction_is_refused(wood, fields):
    assert "give its new name" in text_of(wood.game(**fields))
