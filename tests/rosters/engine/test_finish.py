from collections import Counter
from dataclasses import replace

import pytest

from rosters.engine.evaluate import evaluate, reevaluate
from rosters.engine.finish import finish
from rosters.engine.fixes import fixes
from rosters.formats.text_writer import write_text
from tests.helpers import LEGION, check, every_faction
from tests.random_rosters import empty

NEAR = {"star-breach": 120, "starship-troopers": 1980, "dark-age": 480, "dark-age-2017": 500}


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
    assert "makes 545 against a limit of 500" in " ".join(finish(check(MI + "Limit: 500")).obstacles)
    assert "Sergeant is ruled out." in finish(check(LEGION), ["legion-of-mankind/sergeant"]).obstacles


def test_without_cards_it_adds_only_known_models_and_names_the_cards_to_enter():
    finished = finish(check("Game: Dark Age\nFaction: Brood"))
    assert finished.proposals[0].total == 125 + 110 + 75 + 50 + 45
    assert "Enter a card for" in finished.obstacles[0] and "Mandible" in finished.obstacles[0]


def test_the_smallest_fix_comes_first():
    report = check(LEGION + "Limit: 17\nSergeant: Bolt Rifle, Jetpack\n2x Private: Bolt Rifle")
    offered = [(fix.label, fix.change) for fix in fixes(report, report.problems[0])]
    assert offered == [("Remove Sergeant’s Jetpack", -2), ("Remove Private", -8)]
