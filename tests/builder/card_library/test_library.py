"""The card library. Every value here is made up."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rosters.card_library.store import card_in
from rosters.engine.roster import Attack, Availability, Card
from rosters.models import CardSet, SavedCard
from tests.forms import accept
from tests.helpers import Saved, text_of

LIBRARY = "/cards/dark-age/"
FORSAKEN = "Game: Dark Age\nFaction: Forsaken\n"
BANE = {"name": "Bane", "points": "50", "availability": "4/500", "stat-HP": "1", "abilities": "Living"}


def kept():
    return sorted((card_in(row.document) for row in SavedCard.objects.all()), key=lambda card: card.name)


def enter(client, form, query=""):
    return client.post(f"{LIBRARY}card/{query}", {"faction": "forsaken"} | form)


def in_force(force, model, **form):
    url = f"{force.edit_url}card/?model={model}"
    shown = force.client.get(url).context["form"]
    values = {name: value for name, value in shown.initial.items() if value}
    return force.client.post(url, values | {"was": shown.was_line} | form)


@pytest.fixture
def bane(alice):
    enter(alice, BANE)


def test_save_and_next_and_search(alice):
    assert enter(alice, BANE | {"then": "next"}).url == f"{LIBRARY}card/?faction=forsaken"
    enter(alice, {"name": "Coil", "points": "60", "abilities": "Never Panic"})
    assert [one.kept.card.name for one in alice.get(LIBRARY, {"q": "panic"}).context["cards"]] == ["Coil"]


def test_a_card_serves_every_faction_that_can_field_its_model(bane, alice):
    enter(alice, {"name": "Tallow", "points": "65", "abilities": "Bounty Hunter"})
    enter(alice, {"name": "Wick", "points": "30"})
    pickers = {
        faction: text_of(Saved(alice, f"Game: Dark Age\nFaction: {faction}").picker("roster", "units"))
        for faction in ("Heretic", "Outcast", "Brood")
    }
    offered = {faction: [m for m in ("Bane 50", "Tallow 65", "Wick") if m in text] for faction, text in pickers.items()}
    assert offered == {"Heretic": ["Bane 50"], "Outcast": ["Tallow 65"], "Brood": []}


def test_a_known_name_typed_as_a_new_model_wipes_nothing(bane, alice):
    force, before = Saved(alice, FORSAKEN), kept()
    in_force(force, "", name="bane", do="keep")
    assert kept() == before and force.report.total == 50


def test_an_old_forces_card_does_not_revert_a_correction(bane, alice):
    force = Saved(alice, FORSAKEN + "Card: Bane | points 45 | HP 1\nBane")
    assert "These cards differ from your library: Bane (Points 45 here, 50 there" in text_of(alice.get(force.edit_url))
    in_force(force, "Bane", do="keep", **{"stat-HP": "2"})
    assert [(card.points, card.stats) for card in kept()] == [(50, (("HP", "2"),))] and force.report.total == 45
    force.do("use-card|roster||bane")
    assert force.report.total == 50 and "These cards differ from your library" not in text_of(alice.get(force.edit_url))


@pytest.mark.parametrize("button", ["save", "keep"])
def test_an_undone_typo_does_not_come_back_with_the_next_copy(alice, button):
    force = Saved(alice, FORSAKEN + "Bane")
    in_force(force, "Bane", points="5", do=button)
    force.do("undo")
    force.add("Bane")
    assert (force.names(), force.report.total, force.report.verdict) == (["Bane", "Bane"], 0, "unverified")
    assert len(kept()) == (button == "keep")


def test_removing_a_card_from_a_force_leaves_the_library_and_removing_it_there_can_be_undone(bane, alice):
    force, before = Saved(alice, FORSAKEN), kept()
    force.add("Bane")
    in_force(force, "Bane", do="forget")
    assert kept() == before
    page = alice.get(enter(alice, {}, "remove/?faction=forsaken&model=bane").url)
    assert kept() == [] and "Removed Bane" in text_of(page)
    alice.post(f"{LIBRARY}history/{page.context['last'].step}/take-back/")
    assert kept() == before and "Took back: Removed Bane" in text_of(alice.get(f"{LIBRARY}history/"))


def test_a_name_is_corrected_but_not_onto_another_card(bane, alice):
    enter(alice, {"name": "Talow", "points": "65"})
    assert "a card for Bane already" in text_of(enter(alice, {"name": "Bane"}, "?faction=forsaken&model=talow"))
    enter(alice, {"name": "Tallow", "points": "65"}, "?faction=forsaken&model=talow")
    assert [card.name for card in kept()] == ["Bane", "Tallow"]


def test_a_copied_rosters_cards_are_offered_and_reach_a_second_force(bane, alice):
    force = Saved(alice, FORSAKEN + "Card: Bane | points 55\nCard: Coil | points 60\nBane\nCoil")
    page = alice.get(f"{force.edit_url}cards/keep/")
    assert "Cards that differ 1 Bane Points: 55 (yours: 50)" in text_of(page) and len(kept()) == 1
    accept(page, everything=True)
    assert [(card.points, card.availability) for card in kept()] == [(55, Availability(4, 500)), (60, None)]
    assert "Coil 60 points" in text_of(Saved(alice, FORSAKEN).picker("roster", "units"))


def test_one_member_types_and_the_club_uses_it(bane, alice, bob):
    alice.post(f"{LIBRARY}share/")
    link = CardSet.objects.get().get_absolute_url()
    accept(bob.get(link), everything=True)
    enter(alice, BANE | {"points": "55"}, "?faction=forsaken&model=bane")
    assert "Points: 55 (yours: 50)" in text_of(bob.get(link))
    alice.post(f"{LIBRARY}stop-sharing/")
    assert bob.get(link).status_code == 404 and sorted(card.points for card in kept()) == [50, 55]


ROWS = [
    ["Model", "pts", "Availability", "HP", "Abilities", "Attack", "PW", "Weapon abilities"],
    ["Zoë", "95", "C", "3", "Never Panic, Animosity (Shade)", "Saw", "4x2", "Pierce"],
    ["", "", "", "", "", "=Gun", "5", ""],
    ["Bane", "50.0", "1/2000", "", "none", "", "", ""],
]
ATTACKS = (Attack("Saw", (("PW", "4x2"),), ("Pierce",)), Attack("=Gun", (("PW", "5"),)))
CARDS = [
    Card("Bane", 50, Availability(1, 2000), ()),
    Card("Zoë", 95, Availability(1), ("Never Panic", "Animosity (Shade)"), (("HP", "3"),), attacks=ATTACKS),
]


@pytest.mark.parametrize(("between", "encoding"), [("\t", "utf-16"), (";", "cp1252"), (",", "utf-8-sig")])
def test_rows_go_in_and_come_out_the_same(alice, bob, between, encoding):
    text = "\r\n".join(between.join(f'"{cell}"' for cell in row) for row in ROWS)
    accept(
        alice.post(f"{LIBRARY}import/", {"file": SimpleUploadedFile("cards.csv", text.encode(encoding))}),
        everything=True,
    )
    assert kept() == CARDS
    exported, archive = alice.get(f"{LIBRARY}cards.csv").content, alice.get("/rosters/all.zip").content
    assert b",'=Gun," in exported
    SavedCard.objects.all().delete()
    accept(bob.post(f"{LIBRARY}import/", {"file": SimpleUploadedFile("cards.csv", exported)}), everything=True)
    assert kept() == CARDS
    accept(bob.post("/rosters/import/", {"file": io.BytesIO(archive)}))
    assert kept() == CARDS


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Name,MV\nBane,03-Apr", "Row 2: a spreadsheet has turned MV into the date “03-Apr”"),
        ("Name,Points\nBane,fifty", "Row 2: Points must be a whole number"),
        ("Name,Availability\nBane,Jan-00", "turned Availability into the date"),
        ("Name,Faction\nBane,Forsakin", "Did you mean The Forsaken?"),
        ("Name,Points\nBane,50\n,60", "Row 3: it needs a name"),
        ("Name,Points,Cost\nBane,50,3", "Two columns are taken for Points"),
    ],
)
def test_a_bad_row_is_named_and_the_rows_are_kept(alice, rows, words):
    response = alice.post(f"{LIBRARY}import/", {"rows": rows})
    assert words in text_of(response) and rows.encode() in response.content


def test_a_blank_form_says_when_it_changes_a_card_that_was_there(alice):
    enter(alice, BANE)
    response = enter(alice, BANE | {"points": "55", "then": "next"})
    assert "step=" in response.url and "You had a card for Bane" in text_of(alice.get(response.url))


def test_a_card_line_with_no_name_shows_how_to_write_one(alice):
    pasted = "Game: Dark Age\nFaction: Forsaken\nBane\nCard: Points 45; Availability 6"
    assert "Card: Name | points 45" in text_of(alice.post("/paste/", {"list": pasted}))
