"""Changing a game of one's own loses nothing that was entered for it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rosters.models import RulesetVersion
from tests.forms import accept, form_with, undo
from tests.helpers import CLUB, Saved, text_of

POND = {"name": "Pond Wars", "currency": "flies", "size": 30, "factions": "Greens, Toads", "stats": "Hop, Life"}
NAME, FACTION, COST, HOP = range(4)


class Pond:
    def __init__(self, client):
        self.client, self.url = client, client.post("/rulesets/own-game/", POND).url
        self.paste("Froglet,Greens,4,6,1\nNewt,,2,1,3")

    @property
    def version(self):
        return RulesetVersion.objects.exclude(ruleset=None).latest("number")

    def grid(self, page=None):
        return form_with(page or self.client.get(self.url), "units-pasted")

    def paste(self, rows):
        return accept(self.grid().send(**{"units-pasted": rows}))

    def rows(self):
        values = self.grid().values
        return {row[0]: row[1:] for row in zip(*(values[f"units-{at}"] for at in range(5)), strict=True) if row[0]}

    def collection(self):
        return f"/collection/house-{self.version.pk}/greens/"


def type_in(form, name, column, value):
    cells = list(form.values[f"units-{column}"])
    cells[form.values["units-0"].index(name)] = value
    return form.send(**{f"units-{column}": cells})


@pytest.fixture
def pond(alice):
    return Pond(alice)


def test_two_tabs_keep_each_others_cells(pond):
    one, other = pond.grid(), pond.grid()
    type_in(one, "Froglet", COST, "5")
    type_in(other, "Froglet", HOP, "7")
    assert pond.rows()["Froglet"] == ("Greens", "5", "7", "1")


def test_an_old_tab_does_not_bring_back_a_removed_row(pond):
    one, other = pond.grid(), pond.grid()
    type_in(one, "Newt", NAME, "")
    type_in(other, "Froglet", COST, "5")
    assert list(pond.rows()) == ["Froglet"]


@pytest.mark.parametrize(("column", "value", "left"), [(COST, "9", [("Greens", "9", "6", "1")]), (NAME, "", [])])
def test_a_cell_that_both_changed_is_asked_about(pond, column, value, left):
    one, other = pond.grid(), pond.grid()
    type_in(one, "Froglet", COST, "5")
    asked = type_in(other, "Froglet", column, value)
    assert "Cost of Froglet is now “5”" in text_of(asked)
    pond.grid(asked).send()
    assert [row for name, row in pond.rows().items() if name == "Froglet"] == left


def test_a_pasted_price_changes_only_the_price_and_can_be_undone(pond):
    before, done = pond.rows(), pond.paste("Name,Cost\nFroglet,5\nNewt,3")
    assert pond.rows() == {"Froglet": ("Greens", "5", "6", "1"), "Newt": ("", "3", "1", "3")}
    undo(done)
    assert pond.rows() == before


@pytest.mark.parametrize("name", ["Newt", "Tadpole"])
def test_two_pasted_rows_of_one_name_are_refused(pond, name):
    assert f"there is another {name}" in text_of(pond.paste(f"Name,Cost\n{name},5\n{name},3"))


def test_a_typed_row_does_not_replace_one_of_its_name(pond):
    assert "there is another Newt" in text_of(type_in(pond.grid(), "", NAME, "Newt"))


def test_a_renamed_game_keeps_its_collection(pond, alice):
    alice.post(pond.collection(), {"owned-froglet": 5})
    for name in ("Lake Wars", "Sea Wars"):
        form_with(alice.get(pond.url.removesuffix("grids/")), "sizes").send(name=name)
    page = alice.get(pond.collection())
    assert "Sea Wars" in text_of(page)
    assert form_with(page, "owned-froglet").values["owned-froglet"] == ["5"]


def test_a_renamed_unit_keeps_its_count(pond, alice):
    alice.post(pond.collection(), {"owned-froglet": 5})
    type_in(pond.grid(), "Froglet", NAME, "Polliwog")
    assert form_with(alice.get(pond.collection()), "owned-polliwog").values["owned-polliwog"] == ["5"]


@pytest.mark.parametrize(
    ("unit", "faction", "verdict"),
    [("Froglet", "", "legal"), ("Newt", "Greens", "legal"), ("Froglet", "Toads", "illegal")],
)
def test_a_roster_follows_a_unit_to_another_faction_and_back(pond, alice, unit, faction, verdict):
    first = pond.version.pk
    roster = Saved(alice, f"House rules: Pond Wars [{first}]\nFaction: Greens\nFroglet\nNewt")
    before = roster.report.roster
    type_in(pond.grid(), unit, FACTION, faction)
    roster.do(f"use-rules|roster|{pond.version.pk}")
    assert (roster.report.verdict, roster.names()) == (verdict, ["Froglet", "Newt"])
    roster.do(f"use-rules|roster|{first}")
    assert roster.report.roster == before


def test_a_form_keeps_the_plus_of_a_stat(alice):
    edit = alice.post(
        "/rulesets/upload/", {"file": SimpleUploadedFile("a.yaml", CLUB.replace("I: 3", "I: +3").encode())}
    ).url
    form_with(alice.get(edit), "sizes").send(name="Renamed")
    assert "I: +3," in RulesetVersion.objects.get(number=2).text


def test_rows_pasted_in_two_tabs_both_arrive(pond):
    reviews = [pond.grid().send(**{"units-pasted": f"Name,Cost\n{name},3"}) for name in "AB"]
    accept(reviews[0])
    asked_again = accept(reviews[1])
    assert "Look again" in text_of(asked_again)
    accept(asked_again)
    assert {"A", "B"} <= pond.rows().keys()
