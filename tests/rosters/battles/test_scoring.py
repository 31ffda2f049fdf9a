"""Positions from the rulebooks, scored through the API."""

import pytest

from rosters.rulesets.games import library
from tests.helpers import LEGION, worked_list

SQUAD = LEGION + "Sergeant: Bolt Rifle\nCorporal: Bolt Rifle\n3x Private: Bolt Rifle"  # 0, 14 and 8 UC each.
FORCE = "Game: Dark Age\nFaction: Brood\nGrist\nPod"


def bugs(level=1, more="", options="", **units):
    lines = "".join(f'Warrior Bug Unit "{name}"\n  {size}x Warrior Bug\n' for name, size in units.items())
    return (
        f"Game: Starship Troopers\nFaction: Arachnids\nOptions: Priority Level {level}, Attack{options}\n{lines}{more}"
    )


@pytest.fixture
def score(client):
    def ask(*sides, **more):
        return client.post("/api/v1/score", {"sides": sides} | more, content_type="application/json").json()

    return ask


def totals(answer):
    assert all(side["score"] == sum(line["points"] for line in side["lines"]) for side in answer["sides"])
    return [side["score"] for side in answer["sides"]]


@pytest.mark.parametrize(
    ("own", "enemy", "mission", "points"),
    [
        (1, 1, "Hold", 315),
        (1, 2, "Delay", 562),
        (1, 3, "Last Stand", 375),
        (2, 1, "Overrun", 255),
        (2, 2, "Hold", 315),
        (2, 3, "Delay", 562),
        (3, 1, "Annihilate", 375),
        (3, 2, "Overrun", 255),
        (3, 3, "Annihilate", 375),
    ],
)
def test_the_worked_position_under_each_pair_of_priority_levels(score, own, enemy, mission, points):
    yours = {
        "list": bugs(own, A=10, B=5, C=8, D=6),
        "lost": {"A": 6, "B": 5, "C": 4},
        "area": {"C": "enemy", "D": "own"},
    }
    theirs = {"list": bugs(enemy, W=15, X=7, Y=12), "lost": {"W": 15, "X": 4, "Y": 1}, "area": {"X": "enemy"}}
    answer = score(yours, theirs)
    assert (answer["sides"][0]["mission"], totals(answer)[0], answer["turns"]) == (mission, points, 3 + max(own, enemy))


def test_delay_adds_nothing_to_a_loss_or_for_a_side_that_is_gone(score):
    gone = score({"list": bugs(1, A=5), "lost": {"A": 5}}, {"list": bugs(2, W=4, X=4), "lost": {"W": 4}})
    losing = score({"list": bugs(1, A=5)}, {"list": bugs(2, W=4), "area": {"W": "enemy"}})
    assert (totals(gone)[0], totals(losing)[0]) == (2 * 60, -60)


def test_bug_central_counts_double_once_it_is_destroyed(score):
    theirs = {"list": bugs(1, "Bug Central"), "lost": {"Bug Central": 1}}
    assert totals(score({"list": bugs(2, A=5)}, theirs, scenario="overrun"))[0] == 2 * 300


def test_each_units_worth_of_an_endless_tide_is_a_unit_wiped_out(score):
    theirs = {"list": bugs(3, options=", Endless Tide", W=4), "lost": {"W": 9}}
    assert totals(score({"list": bugs(2, A=5)}, theirs, scenario="overrun"))[0] == 2 * 4 * (15 + 10)


def test_what_a_unit_has_spent_comes_off_its_value(score):
    theirs = {"list": worked_list("Outpost garrison"), "lost": {"NCO": 1}}
    whole, spent = (
        totals(score({"list": bugs(2, A=5)}, theirs | {"spent": {"NCO": used}}))[0]
        for used in ([], ["Plasma Munition"])
    )
    assert (whole, spent) == (135, 135 - 20)


def test_a_dead_model_scores_its_price_and_an_alpha_55_more(score):
    answer = score({"list": SQUAD, "lost": {"Private": 2}}, {"list": SQUAD, "lost": {"Sergeant": 1, "Corporal": 1}})
    assert totals(answer) == [55 + 14, 16]
    assert answer["result"] == "Winner: Side 1, by 53 (Narrow Advantage)"


@pytest.mark.parametrize(
    ("claims", "winners", "result"),
    [
        ({}, [], "A draw: the scores are level"),
        ({"centre-sector": 1}, [], "A draw. Ahead: Side 2, by 25"),
        ({"enemy-sector": 1}, [1], "Winner: Side 2, by 30"),
        ({"enemy-sector": 3, "flank-sector": 2}, [1], "Winner: Side 2, by 120 (Crushing Victory)"),
    ],
)
def test_the_margin_names_the_result(score, claims, winners, result):
    answer = score({"list": SQUAD}, {"list": SQUAD, "claims": claims}, scenario="secure-the-sectors")
    assert answer["winners"] == winners and answer["result"].startswith(result)


def test_every_opponent_scores_a_dead_model_and_a_team_adds_up(score):
    sides = [{"list": SQUAD, "team": at // 2} for at in range(4)]
    sides[0] |= {"lost": {"Sergeant": 1}}
    sides[1] |= {"claims": {"retrieved": 1}}
    answer = score(*sides, scenario="steal-the-beacon")
    assert (totals(answer), answer["winners"], answer["margin"]) == ([0, 50, 55, 55], [2, 3], 60)


def test_dark_age_scores_objectives_and_never_kills(score):
    winner = {"list": FORCE, "lost": {"Grist": 1, "Pod": 1}, "claims": {"primary": 1, "revenge": 1}}
    answer = score(winner, {"list": FORCE, "claims": {"patrol": 1}}, scenario="killing-floor")
    assert (totals(answer), answer["turns"], answer["winners"]) == ([3, 1], 8, [0])
    hidden = score({"list": FORCE, "claims": {"patrol": 1, "revenge": 1}}, {"list": FORCE}, scenario="hidden-agendas")
    assert totals(hidden) == [4, 0]


@pytest.mark.parametrize(
    ("side", "scenario", "message"),
    [
        ({"lost": {"Privet": 1}}, None, "Side 1: its list has no unit “Privet”"),
        ({"lost": {"Private": 4}}, None, "fewer than 4 models"),
        ({"claims": {"centre-sector": 2}}, "secure-the-sectors", "at most 1"),
        ({"claims": {"centre": 1}}, "secure-the-sectors", "no objective “centre”"),
        ({}, "mech-graveyard", "not for 2 players"),
        ({}, "rescue-mision", "rescue-mission"),
        ({"lost": {"Private": -1}}, None, "lost"),
        ({"list": FORCE}, None, "Side 2"),
    ],
)
def test_a_position_that_cannot_be_is_refused_with_the_reason(score, side, scenario, message):
    assert message in score({"list": SQUAD} | side, {"list": SQUAD}, scenario=scenario)["error"]


def test_the_books_scenarios_are_all_there(client):
    found = {game: client.get(f"/api/v1/games/{game}/scenarios").json() for game in library()}
    assert sorted(one["players"] for one in found["star-breach"]) == [2] * 6 + [3] * 3 + [4] * 3 + [5]
    assert {one["name"] for one in found["starship-troopers"]} == {
        "Delay",
        "Annihilate",
        "Last Stand",
        "Hold",
        "Overrun",
    }
    for game in ("dark-age", "dark-age-2017"):
        assert [sum(one["secret"] for one in primary["objectives"]) for primary in found[game]] == [12] * 6
