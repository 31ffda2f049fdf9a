"""Every place that takes rows takes them alike, and our own tables open safely."""

import csv
import io
import re
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.cli import main
from rosters.engine.roster import RosterError
from rosters.formats.tables.workbooks import sheets_in
from rosters.formats.tables.writing import guarded, unguarded, write_csv, write_workbook
from rosters.models import OwnedModel, SavedCard
from tests.forms import accept, form_with, review_of
from tests.helpers import LEGION, check, text_of
from tests.workbooks import SAVED_AS, as_ods, as_xlsx, upload

SKARRD = "/collection/dark-age-2017/skarrd/list/"
LEGIONS = "/collection/star-breach/legion-of-mankind/list/"
CARDS = "/cards/dark-age/import/"
LIST = [
    ["Notes", "Gear", "Qty", "Unit", "Name"],
    ["painted; nearly", "Plasma Shotgun, Power Saber, Jetpack", 1, "Sergeant", "Zoë"],
    ["", "Bolt Rifle", 3, "Private", ""],
]
each_file = pytest.mark.parametrize("name", SAVED_AS)


def owned():
    return {row.name: (row.owned, row.painted) for row in OwnedModel.objects.all()}


def cards():
    return sorted(SavedCard.objects.values_list("model", flat=True))


@each_file
def test_a_list(name):
    report = check(SAVED_AS[name](LIST))
    assert (report.total, report.verdict, report.root.units[0].selection.nickname) == (7 + 24, "legal", "Zoë")


def test_a_lists_columns_are_shown_and_can_be_changed(alice):
    page = alice.post("/paste/", {"list": LEGION + "Unit,Stück,Gear\nSergeant,1,Bolt Rifle\nScout,3,"}, follow=True)
    assert "The column “Stück” is not used." in text_of(page)
    assert "unverified 8 / 120" in text_of(page)
    changed = form_with(page, "column").send(column=["Unit", "Count", "Gear"], again="yes")
    assert " legal 24 / 120" in text_of(changed)


@each_file
def test_a_collection(alice, name):
    rows = [
        ["Painted", "Model", "Box", "Owned"],
        [5, "Harpy", "attic", 6],
        ["yes", "Golabs", "", 2],
        [7, "Total", "", 8],
    ]
    review = review_of(alice.post(SKARRD, {"file": upload(name, rows)}))
    assert "The column “Box” is not used." in text_of(review)
    accept(review)
    assert owned() == {"Harpy": (6, 5), "Golab": (2, 2)}


@pytest.mark.parametrize(
    ("typed", "counts"),
    [
        ("Privates: 10", (10, 0)),
        ("Private 15", (15, 0)),
        ("Private - 12 (4 painted)", (12, 4)),
        ("Private (9)", (9, 0)),
        ("Private,7,3", (7, 3)),
        ("Private\t7\t3", (7, 3)),
    ],
)
def test_a_count_behind_the_name_is_the_count(alice, typed, counts):
    accept(alice.post(LEGIONS, {"list": typed}))
    assert owned() == {"Private": counts}


def test_the_prices_of_an_army_list_are_no_counts(alice):
    accept(alice.post(SKARRD, {"list": "Tribal Father - 100\nGolab - 100\nHarpy - 50"}))
    assert owned() == {"Tribal Father": (1, 0), "Golab": (1, 0), "Harpy": (1, 0)}


def test_a_collection_with_no_column_of_counts_asks_for_one(alice):
    page = alice.post(SKARRD, {"list": "Model,Anzahl\nHarpy,6"})
    assert "No column is taken for Owned." in text_of(page)
    accept(form_with(page, "column").send(column=["Model", "Owned"]))
    assert owned() == {"Harpy": (6, 0)}


def test_the_command_takes_a_workbook_of_owned_models(tmp_path, capsys):
    (tmp_path / "list.txt").write_text(LEGION)
    (tmp_path / "own.xlsx").write_bytes(as_xlsx([["Owned", "Model"], [1, "Sergeant"], [2, "Private"]]))
    assert main(["finish", str(tmp_path / "list.txt"), "--own", str(tmp_path / "own.xlsx")]) == 0
    assert sorted(unit.entry.name for unit in check(capsys.readouterr().out).root.units) == [
        "Private",
        "Private",
        "Sergeant",
    ]


@each_file
def test_cards_with_commas_in_their_cells_and_a_column_of_notes(alice, name):
    rows = [["Abilities", "Notes", "Name", "PV"], ["Never Panic, Parry, Dodge, Sidestep", "a, b, c", "Bane", 50]]
    accept(alice.post(CARDS, {"file": upload(name, rows)}))
    assert '"points":50' in SavedCard.objects.get().document.replace(" ", "")
    assert "Sidestep" in SavedCard.objects.get().document


def test_a_cards_name_is_spelt_out_or_gets_a_hint(alice):
    review = review_of(alice.post(CARDS, {"rows": "Name,Points\nSt. Mary,130\nBane Leeder,60"}))
    assert "Did you mean Bane Leader?" in text_of(review)
    accept(review)
    assert cards() == ["saintmary"]


def test_a_misspelt_heading_gets_a_hint(alice):
    review = review_of(alice.post(CARDS, {"rows": "Name,Pionts\nBane,50"}))
    assert "The column “Pionts” is not used. Did you mean Points?" in text_of(review)
    accept(form_with(review, "column").send(column=["Name", "Points"]))
    assert '"points":50' in SavedCard.objects.get().document.replace(" ", "")


def test_a_workbooks_date_is_no_stat(alice):
    file = SimpleUploadedFile("cards.xlsx", as_xlsx([["Name", "MV"], ["Bane", date(2026, 4, 3)]]))
    assert "turned MV into the date “2026-04-03”" in text_of(alice.post(CARDS, {"file": file}))


def test_our_own_workbook_is_read_back(alice, bob):
    accept(alice.post(CARDS, {"rows": "Name,Points,Availability,Attack,PW\nBane,50,2/500,=Gun,+3"}))
    exported, document = alice.get("/cards/dark-age/cards.xlsx").content, SavedCard.objects.get().document
    SavedCard.objects.all().delete()
    accept(bob.post(CARDS, {"file": SimpleUploadedFile("cards.xlsx", exported)}))
    assert SavedCard.objects.get().document == document


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (as_xlsx(LIST, far_cell="XFD1048576"), "A workbook can have at most 200,000 cells"),
        (as_ods(LIST, repeats=300_000), "A workbook can have at most 200,000 cells"),
        (as_xlsx([[f"{row}{'x' * 30_000}"] for row in range(400)]), "can unpack to at most 10,000,000 bytes"),
        (as_xlsx(LIST, LIST), "has rows on the sheets “Sheet1” and “Sheet2”"),
        (as_xlsx(LIST)[:-40], "cut short"),
    ],
    ids=["far", "repeated", "large", "two", "cut"],
)
def test_a_workbook_that_cannot_be_taken_says_why(data, words):
    with pytest.raises(RosterError, match=words):
        check(data)


def test_the_sheet_with_the_headings_is_read():
    assert check(as_xlsx([["Read me first"]], LIST)).total == 31


FORMULAS = ["=1+1", " @SUM(A1)", "a;=1+1", "a\t+1", "a\n-1+1", 'a;"=1+1', "a, =1", "'=1"]


@pytest.mark.parametrize("text", FORMULAS)
def test_no_cell_is_a_formula_however_it_is_split(text):
    written = write_csv([["x", text]]).decode("utf-8-sig")
    assert not any(piece.lstrip(' "').startswith(tuple("=+-@")) for piece in re.split("[,;\t\r\n]", written))
    assert unguarded(next(csv.reader(io.StringIO(written)))[1]) == text == unguarded(guarded(text))


def test_our_workbook_holds_text_as_text():
    assert sheets_in(write_workbook([FORMULAS, [-5]])) == {"Sheet1": [FORMULAS, ["-5", *[""] * 7]]}
