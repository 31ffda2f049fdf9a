import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pypdf import PdfReader

from rosters.models import Event, EventEntry
from tests.desk import Desk
from tests.forms import accept
from tests.helpers import LEGION, Saved, text_of


@pytest.fixture
def desk(bob):
    return Desk(bob, "star-breach", 20)


def test_a_list_is_judged_at_the_events_limit_and_frozen(desk, warband):
    receipt = warband.client.post(desk.public, {"player": "Alice", "roster": warband.url}, follow=True)
    warband.do(f"remove|{warband.id_of('Private')}")
    (row,) = desk.rows()
    assert (row["Player"], row["Faction"], row["Total"], row["Verdict"]) == (
        "Alice",
        "Legion of Mankind",
        "22",
        "illegal",
    )
    assert "the limit is 20" in row["Problems"] and "checked against 20" in row["Notices"]
    assert row["Link"].endswith(receipt.context["entry"].lists.get().copy.get_absolute_url())


def test_many_at_once_and_one_unreadable_list_does_not_stop_the_rest(desk, warband):
    pasted = f"Player: Ann\n{LEGION}Sergeant: Bolt Rifle\n\n{LEGION}Limit: lots\nSergeant\nhttp://testserver{warband.url}\nhttp://localhost/elsewhere\n"
    files = [
        SimpleUploadedFile("Bo.txt", "Faction: Legion\nSergeant: Flamethrower".encode("utf-16")),
        SimpleUploadedFile("Cy.txt", b"Game: Dark Age\nFaction: Brood"),
        SimpleUploadedFile("photo.png", b"\x89PNG\x00\x81"),
    ]
    accept(desk.client.post(desk.url, {"lists": pasted, "files": files}))
    assert [(row["Player"], row["Total"], row["Verdict"]) for row in desk.rows()] == [
        ("Ann", "0", "legal"),
        ("Pasted list 2", "", "not accepted"),
        ("Pasted list 3", "22", "illegal"),
        ("Pasted list 4", "", "not accepted"),
        ("Bo", "3", "legal"),
        ("Cy", "", "not accepted"),
        ("photo", "", "not accepted"),
    ]
    pdf = PdfReader(io.BytesIO(desk.client.get(f"{desk.url}sheets.pdf").content))
    assert [page.extract_text().count("Page 1 of 1") for page in pdf.pages] == [1, 1, 1]


def test_a_greeting_goes_with_the_list_below_it_and_a_misspelt_unit_stays_with_its_own(desk):
    legal = LEGION + "Sergeant: Bolt Rifle\n"
    accept(
        desk.client.post(desk.url, {"lists": f"{legal}\nHi, this is Bob\n{legal}\nLance Corporl\n{legal}Thanks, Cy"})
    )
    assert [row["Verdict"] for row in desk.rows()] == ["legal", "illegal", "legal"]


@pytest.mark.parametrize("form", ["Player: {}\n{}", "{1}Player: {0}\n", "{1}Player: {0}\n\n", "\nPlayer: {}\n\n{}"])
def test_each_list_keeps_its_own_player(desk, form):
    lists = [
        form.format(name, f"{LEGION}Sergeant: {gun}\n")
        for name, gun in [("Ann", "Bolt Rifle"), ("Bob", "Flamethrower")]
    ]
    accept(desk.client.post(desk.url, {"lists": "".join(lists)}))
    assert [(row["Player"], row["Total"]) for row in desk.rows()] == [("Ann", "0"), ("Bob", "3")]


def test_lists_stay_hidden_until_the_organiser_shows_them(desk, alice, stranger):
    alice.post(desk.public, {"player": "Alice", "list": LEGION + "Sergeant: Bolt Rifle"})
    receipt = EventEntry.objects.get().lists.get().copy.get_absolute_url().encode()
    assert receipt not in stranger.get(desk.public).content and "Alice" not in text_of(stranger.get(desk.public))
    desk.client.post(f"{desk.url}show-lists/")
    assert receipt in stranger.get(desk.public).content


def test_a_player_is_told_why_a_list_cannot_be_read(desk, alice):
    response = alice.post(desk.public, {"player": "Alice", "list": LEGION + "Limit: lots"})
    assert "Line 3" in text_of(response) and "Limit: lots" in text_of(response) and desk.rows() == []


def test_the_secret_link_opens_the_desk(desk, stranger):
    assert stranger.get(desk.url).status_code == stranger.get(desk.url, {"key": "guess"}).status_code == 404
    assert stranger.post(Event.objects.get().secret_link(), follow=True).status_code == 200


def test_an_entry_can_be_removed(desk):
    accept(desk.client.post(desk.url, {"lists": LEGION + "Sergeant"}))
    desk.client.post(f"{desk.url}players/{Event.objects.get().entries.get().pk}/remove/")
    assert desk.rows() == []


def test_typed_values_are_flagged_where_lists_disagree(bob):
    desk = Desk(bob, "dark-age", 500)
    cards = ["Grist | points 55 | HP 2 | abilities Parry, Float", "grists | points 50 | HP 2 | abilities float, Parry"]
    accept(bob.post(desk.url, {"lists": "\n".join(f"Faction: Brood\nCard: {card}\nGrist" for card in cards)}))
    assert desk.rows()[0]["Card values"].splitlines() == [
        "Grist (The Brood): points 55 (lists disagree: Pasted list 2 has 50)",
        "Grist (The Brood): HP 2",
        "Grist (The Brood): abilities Float, Parry",
    ]
    assert text_of(bob.get(desk.url)).count("lists disagree") == 2


def test_a_name_is_never_a_formula_in_the_csv(desk, alice):
    alice.post(desk.public, {"player": "=1+1", "list": LEGION + "Name: @SUM(A1)\nSergeant"})
    assert (desk.rows()[0]["Player"], desk.rows()[0]["List"]) == ("'=1+1", "'@SUM(A1)")


def test_the_desks_box_opens_empty_and_keeps_a_refused_paste(desk):
    assert re.search(r'name="lists"[^>]*>\s*</textarea>', desk.client.get(desk.url).content.decode())
    assert b"Sergeant" in desk.client.post(desk.url, {"lists": (LEGION + "Sergeant\n") * 201}).content


def test_the_hand_in_form_keeps_the_chosen_roster_and_never_chooses_for_the_player(desk, warband, alice):
    Saved(alice, LEGION + "Name: Newer\nSergeant: Bolt Rifle")

    def chosen(page):
        options = re.findall(r'<option value="([^"]*)" ?(selected)?', page.content.decode())
        return next((value for value, selected in options if selected), options[0][0])

    assert chosen(alice.get(desk.public)) == ""
    assert chosen(alice.post(desk.public, {"player": "x" * 121, "roster": warband.url})) == warband.url
    both = alice.post(desk.public, {"player": "Al", "roster": warband.url, "list": LEGION + "Sergeant"})
    assert "Keep only the one that you mean" in text_of(both) and desk.rows() == []
    alice.post(desk.public, {"player": "Al", "roster": warband.url, "list": "\r\n "})
    assert [row["Total"] for row in desk.rows()] == ["22"]


def test_a_games_name_is_no_players(alice):
    desk = alice.post("/events/", {"name": "Clash", "game": "star-breach"}).url
    accept(alice.post(desk, {"lists": "Bob\nStar Breach\nLegion of Mankind\nSergeant\n2x Private"}))
    assert [entry.player for entry in EventEntry.objects.all()] == ["Bob"]
