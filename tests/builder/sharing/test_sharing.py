import io

import pytest
import segno
from pypdf import PdfReader

from tests.helpers import LEGION, Saved, check, make_up, text_of
from tests.random_rosters import AWKWARD

VIEWS = ["", "sheet/", "cards/", "play/", "list.txt", "list.md", "roster.json", "qr.svg", "sheet.pdf", "cards.pdf"]


def test_the_share_page_shows_the_roster_and_a_preview_for_chat(warband, stranger):
    page = stranger.get(warband.url)
    assert all(
        words in text_of(page) for words in ("Vane's Irregulars", "legal 22 / 120 UC", "Corporal", "Bolt Pistol")
    )
    assert 'content="Star Breach · Legion of Mankind · 22 / 120 UC · legal"' in page.content.decode()
    assert b"edit/" not in page.content and len(warband.id) == 16


@pytest.mark.parametrize("view", VIEWS)
def test_no_shared_view_holds_the_edit_key_even_for_the_owner(warband, view):
    response = warband.client.get(warband.url + view)
    assert response.status_code == 200 and warband.stored.key.encode() not in response.content


def test_the_qr_code_is_of_an_address_that_a_phone_can_reach(warband, settings):
    settings.NETWORK_URL, settings.ALLOWED_HOSTS = "http://club-laptop:8000", ["*"]
    expected = io.BytesIO()
    code = segno.make(f"http://club-laptop:8000{warband.url}", error="m")
    code.save(expected, kind="svg", scale=5, border=4, light="white")
    assert warband.client.get(f"{warband.url}qr.svg", headers={"Host": "localhost:8000"}).content == expected.getvalue()


def test_a_reader_makes_their_own_copy(warband, stranger):
    copy = stranger.post(f"{warband.url}copy/").url
    stranger.post(copy, {"do": "set|roster|name", "value": "Mine"})
    assert "Mine" in text_of(stranger.get(copy)) and warband.report.title == "Vane's Irregulars"


@pytest.mark.parametrize("view", ["list.txt", "list.md", "roster.json"])
def test_each_export_imports_again(warband, view):
    warband.do("set|roster|name", value=AWKWARD)
    response = warband.client.get(warband.url + view)
    assert make_up(check(response.content).roster) == make_up(warband.report.roster)
    assert 'filename="A-B-C-1-50-x.' in response["Content-Disposition"]


def test_a_players_text_stays_text(alice):
    attack = '<script>alert(1)</script>"><img src=x>'
    quoted = attack.replace('"', '\\"')
    roster = Saved(
        alice,
        f"Game: Dark Age\nFaction: Outcast\nName: {attack}\nPlayer: {attack}\n"
        f'Card: "{quoted}" | HP "{quoted}" | abilities "{quoted}" | attack "{quoted}" PW "{quoted}", "{quoted}"\n'
        f'"{quoted}" "{quoted}": "{quoted}"',
    )
    roster.do("set|roster|notes", value=attack)
    for view in ["", "sheet/", "cards/", "play/", "edit/", "edit/history/", "edit/pick/roster/units/", "edit/finish/"]:
        page = alice.get(roster.url + view).content
        assert b"&lt;script&gt;" in page and b"<script>alert" not in page and b"<img src=x" not in page


def test_pasting_bad_input_names_the_line_and_keeps_the_text(alice):
    response = alice.post("/paste/", {"list": LEGION + "Limit: lots"})
    assert response.status_code == 400 and "Line 3" in text_of(response) and "Limit: lots" in text_of(response)


def test_a_misspelt_faction_is_accepted_in_a_tap(alice):
    refused = alice.post("/paste/", {"list": "Game: Star Breach\nFaction: Legion of Mankid\nSergeant: Bolt Rifle"})
    assert "Use Legion of Mankind" in text_of(refused)
    assert Saved(alice, refused.context["corrected"]).report.verdict == "legal"


def test_the_sheet_has_boxes_and_only_the_rules_in_use(alice):
    page = alice.get(Saved(alice, LEGION + "Sergeant: Bolt Rifle, Opiate Pack\nChaplain: Power Saber").url + "sheet/")
    assert b'aria-label="10 boxes"' in page.content and b'aria-label="1 boxes"' in page.content
    assert all(
        words in text_of(page) for words in ("Order dice 2", "Victory points 57", "Thrive The caster", "regain 4 H")
    )
    assert "Jetpack" not in text_of(page) and "Unwieldy" not in text_of(page)


def test_print_settings_are_remembered_and_previewed(warband):
    warband.client.get(f"{warband.url}sheet/", {"paper": "letter", "costs": "no", "rules": "no"})
    page = text_of(warband.client.get(f"{warband.url}sheet/"))
    assert " UC" not in page and "Rules in use" not in page
    assert PdfReader(io.BytesIO(warband.client.get(f"{warband.url}sheet.pdf").content)).pages[0].mediabox.height == 792


def test_the_player_is_told_of_a_character_with_no_font(warband):
    warband.do("set|roster|name", value="\U0010fffd")
    assert "No font on this server has" in text_of(warband.client.get(f"{warband.url}cards/"))


def test_the_match_up_takes_two_share_links(warband, stranger):
    page = text_of(stranger.get("/matchup/", {"a": f"http://testserver{warband.url}", "b": warband.url}))
    assert "1.8 hit 44% kill 3%" in page
    assert "not to a roster" in text_of(stranger.get("/matchup/", {"a": warband.url, "b": "/r/nothing/"}))
