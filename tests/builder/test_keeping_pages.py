"""What the service worker is told to keep."""

KEEPING = {"Muster-Keeping": "yes"}


def listed(client):
    return client.get("/offline/pages.json").json()["pages"]


def test_every_listed_page_opens(alice, warband):
    assert [page for page in listed(alice) if alice.get(page, headers=KEEPING).status_code != 200] == []


def test_an_edit_changes_the_stamps_of_its_pages_alone(alice, warband):
    before = listed(alice)
    warband.add("Medic")
    changed = {page for page, stamp in listed(alice).items() if stamp != before[page]}
    assert changed == {"/", "/rosters/", *(warband.url + view for view in ("", "edit/", "sheet/", "cards/", "play/"))}


def test_another_player_is_not_told_of_a_roster(bob, warband):
    assert warband.url not in listed(bob)


def test_keeping_a_page_takes_no_message_and_gives_no_identity(alice, stranger, warband):
    alice.post(f"{warband.edit_url}duplicate/")
    assert "Made “" not in alice.get("/rosters/", headers=KEEPING).text
    assert "Made “" in alice.get("/rosters/").text
    assert "muster_browser" not in stranger.get("/", headers=KEEPING).cookies


def test_the_help_on_a_rosters_game_is_kept_with_it(alice, warband):
    assert "/help/star-breach/" in listed(alice) and "/help/dark-age/" not in listed(alice)
