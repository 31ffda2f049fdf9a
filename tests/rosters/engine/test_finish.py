from collections import Counter
from dataclasses import replace

import pytest

from rosters.engine.evaluate import evaluate, reevaluate
from rosters.engine.finish import finish
from rosters.engine.fixes import fixes
from rosters.engine.roster import RosterError
from rosters.formats.text_writer import write_text
from tests.helpers import LEGION, check, every_faction
from tests.random_rosters import empty

NEAR = {"star-breach": 120, "starship-troopers": 1980, "dark-age": 480, "dark-age-2017": 500}


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "faction"), every_faction())
def test_an_empty_and_a_half_built_list_are_finished(game, faction):
    start = empty(game, faction)
    proposals = finish(start).proposals
    assert len({write_text(proposal) for proposal in proposals}) == len(proposals) > 1
    assert NEAR[game] <= proposals[0].total <= start.roster.limit
    for proposal in proposals:
        assert check(write_text(proposal)).verdict == "legal"

    half = finish(reevaluate(start, replace(start.roster, limit=start.roster.limit // 2))).proposals[0]
    half = evaluate(start.catalogue, replace(half.roster, limit=start.roster.limit))
    whole = finish(half).proposals[0]
    assert whole.verdict == "legal" and whole.total > 0.9 * start.roster.limit
    for unit in half.root.walk():
        assert not Counter(unit.selection.choices) - Counter(whole.unit(unit.id).selection.choices)


def test_the_same_roster_gives_the_same_answer():
    answers = [[write_text(p) for p in finish(check(LEGION + "Sergeant: Flamethrower")).proposals] for _ in range(2)]
    assert answers[0] == answers[1]


@pytest.mark.parametrize("faction", ["legion-of-mankind", "lorani-empire", "corrupted-lorani", "machine-cult"])
def test_proposals_are_lists_that_a_player_would_field(faction):
    for_psychics = {
        "Sapphire Sunstone",
        "Ancient Data-Script",
        "Onyx Moonstone",
        "Amethyst Moonstone",
        "Gene Tonic",
        "Adam",
    }
    for proposal in finish(empty("star-breach", faction)).proposals:
        models = proposal.root.units
        assert len({model.entry for model in models}) >= 4
        assert sum(model.base for model in models) >= 80
        assert not [notice for notice in proposal.notices if notice.rule == "free-pick"]
        for model in models:
            assert "psychic" in model.kit.tags or not for_psychics & {
                item.name for item in model.kit.items if item.choice
            }


def test_units_that_are_ruled_out_are_not_added():
    start = empty("star-breach", "legion-of-mankind")
    out = [entry.id for entry in start.faction.fielded if entry.name not in ("Sergeant", "Private")]
    best = finish(start, out).proposals[0]
    assert ({unit.entry.name for unit in best.root.units}, best.total) == ({"Sergeant", "Private"}, 120)


def test_what_stands_in_the_way_is_said():
    assert finish(check(LEGION + "Sergeant: Bolt Rifle\n2x Medic")).obstacles == [
        "Medic is unique, one per warband; this one has 2."
    ]


MI = "Game: Starship Troopers\nFaction: MI\n"


@pytest.mark.parametrize(
    ("text", "least"),
    [
        (MI + "Power Suit Platoon\n  3x Power Suit Squad", 1980),
        (MI + "Options: PL2\nPower Suit Platoon\n  NCO: Pee-Wee Munition\n  2x Power Suit Squad", 1980),
        ("Game: Star Breach\nFaction: Raiders\nCaptain: Bolt Rifle, Weapons Mastery", 120),
        (
            "Game: Dark Age\nFaction: CORE\nLimit: 1000\nCard: Menial Bot | availability 6 | abilities Menial\n"
            "Card: Rend | availability 4 | abilities Gamma Program",
            8 * 80 + 8 * 30,
        ),
        (
            "Game: Dark Age\nFaction: Outcast\nCard: Hoj | points 70 | abilities Matching Set (Mongo)\n"
            "Card: Mongo | points 80 | abilities Matching Set (Hoj)",
            150,
        ),
    ],
)
def test_lists_that_need_several_steps_at_once(text, least):
    best = finish(check(text)).proposals[0]
    assert best.verdict == "legal" and best.total >= least


def test_a_limit_that_is_too_low_and_a_leader_who_is_ruled_out_are_named():
    assert "it cost 545. The limit is 500." in " ".join(finish(check(MI + "Limit: 500")).obstacles)
    assert "Sergeant is ruled out." in finish(check(LEGION), ["legion-of-mankind/sergeant"]).obstacles


def test_without_cards_it_adds_only_known_models_and_names_the_cards_to_enter():
    finished = finish(check("Game: Dark Age\nFaction: Brood"))
    assert finished.proposals[0].total == 125 + 110 + 75 + 50 + 45
    assert "Enter a card for" in finished.obstacles[0] and "Mandible" in finished.obstacles[0]


def test_the_smallest_fix_comes_first():
    report = check(LEGION + "Limit: 17\nSergeant: Bolt Rifle, Jetpack\n2x Private: Bolt Rifle")
    offered = [(fix.label, fix.change) for fix in fixes(report, report.problems[0])]
    assert offered == [("Remove Jetpack from Sergeant", -2), ("Remove Private", -8)]


def names_in(report):
    return Counter(unit.entry.name for unit in report.root.walk())


def test_the_three_differ_in_kind_and_say_why():
    finished = finish(check(LEGION))
    sizes = {why.kind: len(one.root.models()) for one, why in zip(finished.proposals, finished.reasons, strict=True)}
    assert list(sizes) == ["All-round", "Elite", "Many models"]
    assert sizes["Elite"] < sizes["All-round"] < sizes["Many models"]
    assert all(str(sizes[reason.kind]) in reason.why for reason in finished.reasons)


@pytest.mark.parametrize("saint", ["Joan", "Johann", "John", "Luke", "Mark", "Mary"])
def test_a_forsaken_force_has_its_own_saint_and_no_leader_without_troops(saint):
    for proposal in finish(check(f"Game: Dark Age 2017\nFaction: Forsaken\nOptions: {saint}")).proposals:
        names = names_in(proposal)
        assert any(name.startswith(f"Saint {saint}") for name in names)
        assert [name for name in names if name.endswith(" Leader") and name.removesuffix(" Leader") not in names] == []


def test_mobile_infantry_at_level_three_has_few_officers_special_weapons_and_an_asset():
    best = finish(check(MI + "Limit: 3000\nOptions: PL3")).proposals[0]
    models = best.root.models()
    assert sum("officer" in model.kit.tags for model in models) <= len(best.root.units) + 1  # And a commander.
    assert any("asset" in model.entry.tags for model in models)
    assert any(item.slot and item.slot.id == "special-weapon" for model in models for item in model.kit.items)


def test_nobody_pays_to_mend_mechs_that_the_list_lacks():
    start = empty("star-breach", "nomadic-raiders")
    for proposal in finish(start, [entry.id for entry in start.faction.fielded if "mech" in entry.tags]).proposals:
        assert "Field Mechanic" not in write_text(proposal)


def test_open_options_are_chosen_and_chosen_ones_stay():
    assert len(finish(check(MI)).proposals[0].roster.options) == 2
    assert finish(check("Game: Dark Age 2017\nFaction: Forsaken")).proposals[0].roster.options
    assert "Priority Level 1" in write_text(finish(check(MI + "Options: PL1")).proposals[0])


@pytest.mark.parametrize("faction", ["MI", "Arachnids", "Skinnies"])
def test_a_huge_army_is_filled_in_one_go(faction):
    best = finish(check(f"Game: Starship Troopers\nFaction: {faction}\nLimit: 12000")).proposals[0]
    assert best.verdict == "legal" and best.total >= 11_880


def test_a_card_that_is_entered_is_not_asked_for():
    finished = finish(check("Game: Dark Age\nFaction: Brood\nCard: Mandible | points 10 | availability 1"))
    assert finished.cards and "Mandible" not in finished.cards


def test_against_armour_it_brings_harder_hitting_weapons_than_against_a_horde():
    def damage(enemy):
        best = finish(check(LEGION), against=check(f"Game: Star Breach\nFaction: {enemy}")).proposals[0]
        guns = [item for model in best.root.models() for item in model.kit.items if "Atk" in item.stats]
        return sum(int(gun.stats["Dmg"].value) for gun in guns if gun.stats["Dmg"].value[-1].isdigit()) / len(guns)

    assert damage("Legion\n5x Support Mech") > damage("Hive\n12x Drone Z")
    with pytest.raises(RosterError, match="is for Starship Troopers"):
        finish(check(LEGION), against=check(MI))


def test_obstacles_are_problems_of_the_players_own_list():
    report = check(MI + "Limit: 1000\nPower Suit Platoon\n  Lieutenant\n  Lieutenant\n  Power Suit Squad")
    finished, own = finish(report), {problem.message for problem in report.problems}
    said = [one for one in finished.obstacles if not one.startswith("Muster tried")]
    assert not finished.proposals and said and set(said) <= own and len(set(said)) == len(said)
