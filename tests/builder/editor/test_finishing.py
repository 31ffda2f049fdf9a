import json

import pytest

from tests.helpers import LEGION, Saved, text_of

OVER = LEGION + "Limit: 30\nSergeant: Bolt Rifle\nCorporal: Bolt Rifle\n3x Private: Bolt Rifle"  # 38 UC.


def test_a_list_over_its_limit_is_trimmed_around_locked_units_and_one_undo_takes_it_back(alice):
    over = Saved(alice, OVER)
    assert "Trim my list" in text_of(alice.get(over.edit_url))
    privates = [unit.id for unit in over.report.root.units if unit.entry.name == "Private"]
    page = alice.get(f"{over.edit_url}finish/", {"keep": privates})
    assert "− Corporal -14" in text_of(page)
    over.do(page.context["accept"], value=page.context["proposals"][0][3])
    assert over.report.total == 24
    over.do("undo")
    assert over.report.total == 38


@pytest.mark.parametrize("limit", [12, 20, 24, 28, 30])
@pytest.mark.parametrize(
    "gear", ["Deadeye 1, Inspiring Presence 1, Deadeye 2", "Frag Grenade, Frag Grenade, Deadeye 1, Tough Skin"]
)
def test_the_lines_of_a_trim_add_up_though_a_choice_was_free_or_had_no_room(alice, gear, limit):
    over = Saved(alice, f"{LEGION}Limit: {limit}\nSergeant: Bolt Rifle, {gear}\n4x Private: Bolt Rifle")
    proposals = alice.get(f"{over.edit_url}finish/").context["proposals"]
    assert proposals
    for trimmed, _, lines, _ in proposals:
        assert over.report.total + sum(int(line.cost) for line in lines) == trimmed.total
        assert trimmed.verdict == "legal"


def test_it_builds_against_a_share_link(warband, bob):
    enemy = Saved(bob, LEGION + "Name: Wall\n5x Support Mech")
    page = text_of(warband.client.get(f"{warband.edit_url}finish/", {"against": enemy.url}))
    assert "Against Wall" in page and "All-round" in page


def test_the_api_trims_and_says_why(alice):
    answer = json.loads(alice.post("/api/v1/finish?trim=true&keep=Corporal", OVER, "text/plain").content)
    best = answer["proposals"][0]
    assert (best["total"], best["kind"], best["why"]) == (30, "Lose the least", "It saves 8 UC. It loses 1 model.")
    assert alice.post("/api/v1/finish", OVER, "text/plain").json()["proposals"] == []


def test_a_trim_that_cuts_a_unit_which_was_locked_since_is_refused(alice):
    over = Saved(alice, OVER)
    page = alice.get(f"{over.edit_url}finish/").context
    form = {"do": str(page["accept"]), "value": page["proposals"][0].document, "keep": list(over.report.paths)[1:]}
    assert "which you have locked" in text_of(alice.post(over.edit_url, form, follow=True))
    assert over.report.total == 38


def test_the_gun_that_muster_gave_the_alpha_is_no_choice_to_keep(alice):
    edit_url = alice.post("/new/star-breach/nomadic-raiders/", {"limit": 120}).url
    page = alice.get(f"{edit_url}finish/")
    assert "in place of Bolt Rifle" in text_of(page) and page.context["proposals"][0].report.verdict == "legal"


def test_dark_age_is_ranked_by_the_players_own_cards(alice):
    card = 'Card: Grunt | points 40 | availability 12/500 | abilities Living | DF 4 | AR 14 | HP 1 | attack "Club" AS 6, PW 4, RN 0'  # noqa: E501
    force = Saved(alice, f"Game: Dark Age\nFaction: Forsaken\n{card}\nGrunt")
    assert "best at dealing damage and at surviving it" in text_of(alice.get(f"{force.edit_url}finish/"))
