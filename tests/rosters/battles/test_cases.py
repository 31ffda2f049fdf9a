import pytest

from rosters.battles.armies import army_of
from rosters.battles.rules import Rules, rules_for
from rosters.battles.scoring import score
from rosters.battles.standing import side_of
from rosters.rulesets.games import library
from tests.helpers import check
from tests.rosters.battles.cases import CASES, battle_of

SCORED = [name for name, case in CASES.items() if "totals" in case]
REFUSED = [name for name, case in CASES.items() if "refused" in case]


def outcome_of(case):
    battle = battle_of(case)
    return score(battle.rules, battle.sides, battle.state)


@pytest.mark.parametrize("name", SCORED)
def test_a_position_scores_as_the_book_says(name):
    outcome = outcome_of(CASES[name])
    assert [one.total for one in outcome.scores] == CASES[name]["totals"]
    assert outcome.winners == CASES[name]["winners"]
    assert outcome.is_final


@pytest.mark.parametrize("name", REFUSED)
def test_no_winner_is_named_over_what_is_unsettled(name):
    outcome = outcome_of(CASES[name])
    assert CASES[name]["refused"] in " ".join(outcome.unsettled)
    assert outcome.winners == []
    assert not outcome.is_final


@pytest.mark.parametrize("name", [name for name in REFUSED if "marks" not in CASES[name]])
def test_the_api_refuses_claims_that_cannot_all_be_true(client, name):
    position = {key: CASES[name][key] for key in ("scenario", "sides")}
    answer = client.post("/api/v1/score", position, content_type="application/json")
    assert answer.status_code == 400
    assert CASES[name]["refused"] in answer.json()["error"]


@pytest.mark.parametrize("game", ["star-breach", "starship-troopers", "dark-age"])
def test_the_cases_cover_every_scenario_objective_and_pool(game):
    for name, scenario in library()[game].scenarios.items():
        default = library()[game].game.play.scenario
        cases = [case for case in CASES.values() if case.get("scenario", "engagement") == name]
        assert cases, name
        claimed = {claim for case in cases for side in case["sides"] for claim in side.get("claims", ())}
        shared = library()[game].scenarios[default].objectives if name != default else {}
        assert scenario.objectives.keys() - shared.keys() <= claimed, name
        for pool in scenario.pools:
            assert any(case.get("refused", "none") in pool.says for case in cases), pool.says


def test_dark_age_2017_scores_the_2013_objectives_alike():
    older, newer = (library()[game].scenarios for game in ("dark-age", "dark-age-2017"))
    for name, scenario in older.items():
        assert (newer[name].objectives, newer[name].pools) == (scenario.objectives, scenario.pools)


@pytest.mark.parametrize("mission", ["delay", "annihilate", "last-stand", "hold", "overrun"])
def test_a_further_kill_in_a_tide_never_lowers_the_killers_score(mission):
    killer, tide = CASES["five of a tide"]["sides"]
    positions = [{"scenario": mission, "sides": [killer, tide | {"lost": {"A": kills}}]} for kills in range(17)]
    totals = [outcome_of(position).scores[0].total for position in positions]
    assert totals == sorted(totals)


def test_a_unit_in_the_air_is_in_no_deployment_area():
    battle = battle_of(CASES["the worked position on Overrun"])
    army = battle.seats[0].army
    invader = next(piece for piece in army.pieces if piece.profile.nickname == "C")
    battle.state.values[f"0 {invader.id} is airborne"] = 1
    battle.sides[0] = side_of(battle.rules, battle.state, 0, "Side 1", 0, army, [])
    assert score(battle.rules, battle.sides, battle.state).scores[0].total == 255 - 120


def test_a_battle_that_froze_its_rules_before_half_strength_had_a_figure_keeps_its_score():
    battle = battle_of(CASES["the worked position on Hold"] | {"marks": {"placed": False}})
    frozen = battle.rules.model_dump()
    del frozen["scenario"]["scoring"]["own"]["half"], frozen["play"]["asks_places"]
    outcome = score(Rules.model_validate(frozen), battle.sides, battle.state)
    assert outcome.scores[0].total == 315 + 120
    assert outcome.is_final


def army(text):
    report = check(f"Game: Star Breach\nFaction: {text}")
    return army_of(report, rules_for(report.catalogue).scenario)


def test_any_model_of_the_path_may_take_a_special_action():
    soldier = next(one for one in library()["star-breach"].factions["the-path"].fielded if "soldiers" in one.tags)
    found = army(f"The Path\n{soldier.name}")
    assert (found.pieces[0].special, found.specials) == (True, 4)


def test_every_hunter_takes_a_special_action():
    hunters = library()["star-breach"].factions["hunters"].fielded[:4]
    assert army("Hunters\n" + "\n".join(one.name for one in hunters)).specials == 4
