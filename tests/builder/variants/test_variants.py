from rosters.models import StoredRoster
from tests.helpers import LEGION, Saved, text_of


def variant_of(saved, name=""):
    made = Saved.__new__(Saved)
    made.client, made.edit_url = saved.client, saved.client.post(f"{saved.edit_url}variants/", {"name": name}).url
    made.id = made.edit_url.split("/")[2]
    return made


def figures(bars):
    return {label: [text for text, _ in values] for label, values in bars}


def test_a_variant_is_a_copy_that_is_compared_with_its_family(warband):
    more = variant_of(warband, "With a mech")
    more.add("Support Mech")
    page = warband.client.get(f"{warband.edit_url}variants/")
    assert (warband.report.total, more.report.total) == (22, 42)
    (_, _, first), (_, report, second) = page.context["columns"]
    assert first == [] and report.title == "With a mech" and all("Support Mech" in line for line in second)
    on_the_table, by_role = (figures(bars) for _, bars in page.context["charts"])
    assert on_the_table["Models"] == ["3", "4"] and on_the_table["Health"] == ["28", "40"]
    assert sorted(by_role.values()) == [["0", "20"], ["22", "22"]]


def test_damage_by_range_against_a_chosen_enemy(alice, bob):
    mine, enemy = Saved(alice, LEGION + "2x Private: Bolt Rifle"), Saved(bob, LEGION + "Private: Bolt Rifle")
    damage = figures(alice.get(f"{mine.edit_url}variants/", {"against": enemy.url}).context["damage"])
    assert damage['At 24"'] == [f"{2 * 1.7994:.1f}"] and 'At 36"' not in damage
    assert "not to a roster on this site" in text_of(alice.get(f"{mine.edit_url}variants/", {"against": "/r/x/"}))
    assert (
        figures(alice.get(f"{mine.edit_url}variants/", {"against": LEGION + "Private: Bolt Rifle"}).context["damage"])
        == damage
    )


def test_three_are_shown_of_up_to_twenty(warband):
    ids = [variant_of(warband).id for _ in range(19)]
    page = warband.client.get(f"{warband.edit_url}variants/", {"show": ids[-4:]})
    assert page.context["shown"] == ids[-4:-1] and "first three" in text_of(page)
    refused = warband.client.post(f"{warband.edit_url}variants/", follow=True)
    assert "20" in text_of(refused) and StoredRoster.objects.count() == 20


def test_one_can_leave_its_family_and_the_rest_stay_together(warband):
    second, third = variant_of(warband), variant_of(warband)
    warband.client.post(f"{warband.edit_url}variants/leave/")
    assert warband.client.get(f"{warband.edit_url}variants/").context["shown"] == [warband.id]
    assert warband.client.get(f"{second.edit_url}variants/").context["shown"] == [second.id, third.id]


def test_a_guest_sees_no_variant_that_was_not_shared(warband, stranger):
    variant_of(warband, "Secret weapon")
    assert stranger.get(f"{warband.edit_url}variants/").status_code == 404
    stranger.post(warband.stored.secret_link())
    page = stranger.get(f"{warband.edit_url}variants/")
    assert page.status_code == 200 and "Secret weapon" not in text_of(page)
