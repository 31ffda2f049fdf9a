from tests.forms import accept
from tests.helpers import LEGION, Saved, bring, text_of
from tests.house_rules import Rules


def shown(client, **query):
    return [one.report.title for one in client.get("/rosters/", query).context["rosters"]]


def file_under(roster, folder):
    return roster.client.post(f"{roster.edit_url}folder/", {"folder": folder})


def test_a_folder_shows_only_its_rosters(alice, warband):
    Saved(alice, LEGION + "Name: Loose")
    file_under(warband, " Club  night ")
    assert shown(alice, folder="Club night") == ["Vane's Irregulars"]
    assert shown(alice, q="club") == ["Vane's Irregulars"]
    assert len(shown(alice)) == 2


def test_a_folder_is_one_whatever_its_capitals(alice, warband):
    file_under(warband, "Club night")
    file_under(Saved(alice, LEGION), "club NIGHT")
    assert alice.get("/rosters/").context["folders"] == ["Club night"]


def test_a_folder_goes_with_its_last_roster(alice, warband):
    for folder in ("Old", ""):
        file_under(warband, folder)
    assert alice.get("/rosters/").context["folders"] == []
    assert shown(alice, folder="Old") == ["Vane's Irregulars"]


def test_a_copy_and_a_download_keep_the_folder(alice, stranger, warband):
    file_under(warband, "League")
    alice.post(f"{warband.edit_url}duplicate/")
    accept(bring(stranger, alice.get("/rosters/all.zip").content))
    assert len(shown(stranger, folder="League")) == 2
    assert stranger.get("/rosters/").context["folders"] == ["League"]


def test_a_reader_does_not_see_the_folder(warband, stranger):
    file_under(warband, "Dirty tricks")
    assert "Dirty tricks" not in text_of(stranger.get(warband.url)) + stranger.get(f"{warband.url}roster.json").text


def test_a_roster_is_found_by_the_name_of_its_ruleset(alice, warband):
    Rules(alice).roster()
    assert shown(alice, q="tuesday") == ["Legion of Mankind warband"]
