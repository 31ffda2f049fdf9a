import json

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


def test_it_builds_against_a_share_link(warband, bob):
    enemy = Saved(bob, LEGION + "Name: Wall\n5x Support Mech")
    page = text_of(warband.client.get(f"{warband.edit_url}finish/", {"against": enemy.url}))
    assert "Against Wall" in page and "All-round" in page


def test_the_api_trims_and_says_why(alice):
    answer = json.loads(alice.post("/api/v1/finish?trim=true&keep=Corporal", OVER, "text/plain").content)
    best = answer["proposals"][0]
    assert (best["total"], best["kind"], best["why"]) == (30, "Least lost", "It saves 8 UC, and loses 1 model.")
    assert alice.post("/api/v1/finish", OVER, "text/plain").json()["proposals"] == []
