"""What organisers bring to the desk. The samples' names are made up."""

import zlib
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.backups import backup
from rosters.events.players import delete_event
from rosters.models import Event, EventEntry, Import
from tests.desk import Desk
from tests.forms import accept, form_with, review_of
from tests.helpers import LEGION, Saved, text_of
from tests.workbooks import SAVED_AS, upload

SAMPLES = Path(__file__).parent / "sign-ups"
CHAT, FORM = ((SAMPLES / name).read_text(encoding="utf-8") for name in ("chat.txt", "form.csv"))
IN_CHAT = [("Dev Patel", "Hive Cult"), ("Élodie Brûlé", "Machine Cult"), ("Finn O'Neil", "Hunters")]
IN_FORM = [("Gus Meyer", "Nomadic Raiders"), ("Hana Sato", "The Resistance"), ("Ivan Petrov", "U'rak Warlords")]


@pytest.fixture
def desk(alice):
    return Desk(alice, "star-breach", 120)


def send(desk, **fields):
    return review_of(desk.client.post(f"{desk.url}names/" if "names" in fields else desk.url, fields))


def sample(name):
    return SimpleUploadedFile(name, (SAMPLES / name).read_bytes())


def clubs():
    return list(EventEntry.objects.order_by("pk").values_list("player", "club"))


def lists(desk):
    return sorted((row["Player"], row["Faction"]) for row in desk.rows() if row["Verdict"] == "legal")


def test_a_remark_in_a_chat_is_no_entry_and_the_review_says_so(desk):
    review = send(desk, lists=CHAT)
    assert "Dev Patel says “ooh nasty, that Big Sister is going to hurt”" in text_of(review)
    assert not EventEntry.objects.exists()
    accept(review)
    assert lists(desk) == sorted(IN_CHAT)
    assert EventEntry.objects.count() == 3


@pytest.mark.parametrize("text", [CHAT + FORM, FORM + CHAT, f"{CHAT}\n\n{FORM}\n"], ids=["chat", "form", "gap"])
def test_a_chat_and_a_form_pasted_together(desk, text):
    accept(send(desk, lists=text))
    assert lists(desk) == sorted(IN_CHAT + IN_FORM)
    assert ("Gus Meyer", "York") in clubs()
    assert EventEntry.objects.count() == 6


@pytest.mark.parametrize("how", ["lists", "names", "files"])
@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("names-and-clubs.csv", [("Hale, Robin", "Northgate"), ("Osei, Kim", "Southgate")]),
        ("names-and-mail.csv", [("Robin Hale", ""), ("Kim Osei", ""), ("Robin Tate", "")]),
        ("form.csv", [("Gus Meyer", "York"), ("Hana Sato", "York"), ("Ivan Petrov", "")]),
    ],
)
def test_a_sign_up_sheet_however_it_comes(desk, name, players, how):
    sent = sample(name) if how == "files" else (SAMPLES / name).read_text(encoding="utf-8")
    accept(send(desk, **{how: sent}))
    assert clubs() == players


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_sign_up_sheet_however_it_is_saved(desk, name):
    rows = [["Club", "Paid", "Your name"], ["York", "yes", "Brûlé, Élodie"], ["", "", "Kim"]]
    accept(send(desk, files=upload(name, rows)))
    assert clubs() == [("Brûlé, Élodie", "York"), ("Kim", "")]


@pytest.mark.parametrize(
    "fields",
    [
        {"names": "Robin Hale, robin@example.org\nKim <kim@example.org>, York"},
        {"lists": f"Robin:\n{LEGION}Sergeant\nmail me at robin@example.org"},
        {"lists": FORM},
    ],
)
def test_no_address_is_stored(desk, fields):
    review = send(desk, **fields)
    assert b"@example.org" not in zlib.decompress(Import.objects.get().offered)
    accept(review)
    assert EventEntry.objects.exists()
    assert "@example.org" not in str([list(model.objects.values()) for model in backup.tables()])


def test_a_player_cannot_make_an_address_public_by_mistake(desk, stranger):
    stranger.post(desk.public + "sign-up/", {"player": "Al al@example.org", "club": "al@example.org"})
    assert clubs() == [("Al", "")]


def test_the_columns_can_be_changed(desk):
    review = send(desk, files=SimpleUploadedFile("sheet.csv", b"Robin,Hale\nKim,Osei"))
    accept(form_with(review, "column").send(column=["First name", "Last name"]))
    assert clubs() == [("Robin Hale", ""), ("Kim Osei", "")]


def test_a_batch_that_is_sent_twice_adds_nobody_even_after_a_merge(desk):
    accept(send(desk, names="Dev Patel"))
    accept(send(desk, lists=CHAT))
    first, second = EventEntry.objects.filter(player="Dev Patel").order_by("pk")
    desk.client.post(f"{desk.url}players/{second.pk}/merge/", {"into": first.pk})
    assert "Nothing new" in text_of(send(desk, lists=CHAT))


def test_a_merge_keeps_the_list_that_has_units_and_an_earlier_list_can_be_put_back(desk):
    for units in ("Scout", "", "Medic"):
        accept(send(desk, lists=f"{LEGION}Player: Al\n{units}"))
    first, empty, newer = EventEntry.objects.order_by("pk")
    desk.client.post(f"{desk.url}players/{empty.pk}/merge/", {"into": first.pk})
    assert desk.rows()[0]["Total"] == "8"
    desk.client.post(f"{desk.url}players/{newer.pk}/merge/", {"into": first.pk})
    earlier = first.lists.get(copy__text__contains="Scout")
    desk.client.post(f"{desk.url}players/{first.pk}/lists/{earlier.pk}/use/")
    assert [row["Total"] for row in desk.rows()] == ["8"]


def test_a_leagues_review_names_the_round(alice):
    desk = Desk(alice, "star-breach", 120, is_league="on")
    assert "100 of 120 UC, legal, for round 1" in text_of(send(desk, lists=CHAT))


def test_a_players_own_correction_keeps_their_list_from_being_called_legal(desk):
    accept(send(desk, lists=f"{CHAT}[28/12/2026, 20:30:00] Dev Patel: sorry, swap the Living Mech for a Hive Cultist"))
    assert [row["Verdict"] for row in desk.rows() if row["Player"] == "Dev Patel"] == ["unverified"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_list_with_no_known_unit_does_not_swallow_the_next_player(desk, order):
    heads = ([f"Player: {name}\n", LEGION] for name in ("Al", "Bo", "Cy"))
    lists = [
        f"{head[order[0]]}{head[order[1]]}{unit}\n"
        for head, unit in zip(heads, ("Scout", "Zork", "Scout"), strict=True)
    ]
    accept(send(desk, lists="\n".join(lists)))
    assert [row["Player"] for row in desk.rows()] == ["Al", "Bo", "Cy"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_players_line_above_a_link_names_them(desk, bob, gap):
    one, other = (Saved(bob, f"{LEGION}Name: {name}\nSergeant").url for name in ("One", "Other"))
    accept(send(desk, lists=f"Player: Ann Lee\n{one}{gap}**Player:** Bo\n{other}"))
    assert clubs() == [("Ann Lee", ""), ("Bo", "")]


def test_a_deleted_events_names_do_not_stay_among_the_imports(desk):
    accept(send(desk, lists=CHAT))
    send(desk, lists=FORM)
    assert Import.objects.count() == 2
    delete_event(Event.objects.get())
    assert not Import.objects.exists()
